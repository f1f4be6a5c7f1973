"""Packs everything that a machine with a GPU, and no compiler, is to measure."""

import json
import os
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmark import ROOT, BenchmarkError
from benchmark.compiler import Compiler
from benchmark.gpu.cases import Case, tensor_core_cases, workload_cases

VERSION = 1
MAX_BYTES = 48 << 20
CORPUS = ROOT / "test/Simulator/Inputs/corpus"


def _compile(case: Case, knobs: str, compiler: Compiler, folder: Path) -> str | None:
    """`knobs` is empty, or as `stages=3,cluster=1`. Returns the library's name."""
    library = f"{case.name}{'.' * bool(knobs)}{knobs}.so"
    payload = compiler.folder / f"{case.name}.mlir"
    command: list[str | Path] = [
        compiler.rota,
        "compile",
        payload,
        "-o",
        folder / library,
    ]
    command += [*compiler.options, *case.options]
    command += [f"-D{knob}" for knob in knobs.split(",") if knob]
    # Knobs that do not suit one case are no reason to lose the others.
    if subprocess.run(command, check=not knobs).returncode != 0:
        return None
    (folder / library).with_suffix(".h").unlink()
    return library


def _export_sweep(case: Case, compiler: Compiler, chip: str, folder: Path) -> None:
    sweep = {
        "payloads": f"{case.name}.mlir",
        "target": chip,
        "knobs": {"block_n": [64, 128], "stages": [3, 4]},
        "search": {"strategy": "grid"},
        "bundle": str(folder / "sweep.bundle"),
    }
    path = compiler.folder / "sweep.yaml"
    path.write_text(json.dumps(sweep))
    subprocess.run([compiler.rota, "tune", path], stdout=sys.stderr, check=True)


def build_bundle(
    folder: Path,
    cases: Iterable[tuple[Case, Sequence[str]]],
    compiler: Compiler,
    chip: str,
    swept: Case | None,
) -> None:
    """Each case comes with the settings of knobs that are to race its default."""
    if folder.exists() and not (folder / "manifest.json").exists():
        raise BenchmarkError(f"{folder} exists, and is no bundle")
    shutil.rmtree(folder, ignore_errors=True)
    folder = folder.absolute()
    (folder / "kernels").mkdir(parents=True)
    manifest = folder / "manifest.json"
    manifest.touch()
    shutil.copytree(CORPUS, folder / "corpus", ignore=shutil.ignore_patterns("fault_*"))
    shutil.copytree(
        Path(__file__).with_name("device"),
        folder / "device",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (folder / "__main__.py").write_text(
        "from device.run import main\n\nraise SystemExit(main())\n"
    )
    shutil.copy(compiler.rota.with_name("rota-runner"), folder)

    compiler = Compiler(compiler.rota, [*compiler.options, "-t", chip], compiler.folder)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = []
        for case, variants in cases:
            (compiler.folder / f"{case.name}.mlir").write_text(case.payload)
            libraries = {
                knobs: pool.submit(_compile, case, knobs, compiler, folder / "kernels")
                for knobs in ("", *variants)
            }
            jobs.append((case, libraries))
        entries = [
            {
                "name": case.name,
                "form": case.form,
                "shapes": case.shapes,
                "flops": case.flops,
                "tolerance": case.tolerance,
                "allows_tf32": "gpu/tf32" in case.options,
                "libraries": {
                    k: j.result() for k, j in libraries.items() if j.result()
                },
            }
            for case, libraries in jobs
        ]
    if swept:
        (compiler.folder / f"{swept.name}.mlir").write_text(swept.payload)
        _export_sweep(swept, compiler, chip, folder)
    manifest.write_text(
        json.dumps({"version": VERSION, "chip": chip, "cases": entries})
    )

    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    if size > MAX_BYTES:
        raise BenchmarkError(f"{folder} has {size >> 20} MiB, over {MAX_BYTES >> 20}")
    print(f"wrote {folder}, of {size / 2**20:.1f} MiB", file=sys.stderr)


def pack_everything(compiler: Compiler, options: Namespace) -> None:
    on_tensor_cores = list(tensor_core_cases(is_reduced=options.reduced))
    workloads = list(workload_cases(compiler.folder, is_reduced=options.reduced))
    cases = [(case, options.variant) for case in on_tensor_cores]
    cases += [(case, []) for case in workloads]
    build_bundle(options.bundle, cases, compiler, options.chip, on_tensor_cores[0])
