"""Races each workload under `auto` against the frameworks."""

import json
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from benchmark import BUILD, ROOT
from benchmark.cases import workload
from benchmark.compiler import Compiler
from benchmark.contenders import PEERS, Contender
from benchmark.race import Timing, race
from benchmark.relayout.operands import COPY
from benchmark.workloads.operands import Operands
from benchmark.workloads.problems import NAMES, NETWORKS, Problem, draw_problems

VENV = BUILD / "venv/frameworks"
PYTHON = VENV / "bin/python"
FRAMEWORKS = ["torch.compile", "onnxruntime", "iree"]
# One op, which `torch.compile` hands to the library that PyTorch calls anyway.
PRODUCTS = ("matmul", "batch_matmul", "matvec", "matmul_i8")


@dataclass(frozen=True)
class WorkloadSpeed:
    name: str
    sizes: str
    is_drawn: bool
    is_float: bool
    flops: int
    threads: int
    rota: Timing
    tuned: Timing | None
    copy: Timing | None
    peers: dict[str, Timing]

    @property
    def fastest_peer(self) -> str:
        return min(self.peers, key=lambda p: self.peers[p].relative_to(self.rota))

    def lead(self, timing: Timing) -> float:
        """The fastest peer's time over this one."""
        return min(peer.relative_to(timing) for peer in self.peers.values())


def _install_frameworks() -> None:
    requirements = Path(__file__).with_name("requirements.txt")
    subprocess.run([ROOT / "tools/dev", "venv", VENV, requirements], check=True)


def _select_problems(options: Namespace, folder: Path) -> Iterator[Problem]:
    """Each payload lies in `folder`, as the peers put their files beside it."""
    if "workloads" in options.groups:
        for name in (name for name in NAMES if name in options.names):
            yield Problem(name, Path(shutil.copy(workload(name), folder)))
        if networks := [name for name in NETWORKS if name in options.names]:
            exporter: list[str | Path] = [PYTHON, "-m", "benchmark.workloads.networks"]
            subprocess.run(
                [*exporter, folder, *networks], stdout=sys.stderr, check=True
            )
            yield from (Problem(name, folder / f"{name}.mlir") for name in networks)
    if "fresh" in options.groups:
        drawn = draw_problems(options.seed, folder)
        yield from (problem for problem in drawn if problem.name in options.names)


def _select_peers(kind: str, wanted: list[str]) -> Iterator[Contender]:
    def in_python(name: str, setup: str) -> Contender:
        # IREE places its own threads, and its caller only waits.
        return Contender(name, PYTHON, setup, is_pinned=setup != "iree", may_fail=True)

    # It is the reference, so only an exact product can do without it.
    yield replace(in_python("PyTorch", "eager"), may_fail=kind == "matmul_i8")
    if "torch.compile" in wanted and kind not in PRODUCTS:
        yield in_python("torch.compile", "inductor")
    if "onnxruntime" in wanted:
        yield in_python("ONNX Runtime", "onnx_runtime")
    if "iree" in wanted:
        yield in_python("IREE", "iree")
    if kind == "matmul":
        yield from (peer for name in PEERS if name in wanted for peer in PEERS[name]())
    if "openblas" in wanted and kind in ("batch_matmul", "matvec"):
        yield in_python("OpenBLAS", "openblas")
    if "onednn" in wanted and kind == "matmul_i8":
        yield in_python("oneDNN", "onednn_i8")
    if "onednn" in wanted and kind in ("linear_gelu", "feed_forward", "conv_layer"):
        yield in_python("oneDNN", "onednn_fused")


def _tune(problem: Problem, compiler: Compiler, seconds: int) -> Contender:
    folder = compiler.folder / f"tuned-{problem.payload.stem}"
    folder.mkdir()
    sweep = {"payloads": str(problem.payload), "search": {"time": f"{seconds}s"}}
    (folder / "sweep.yaml").write_text(json.dumps(sweep))
    command: list[str | Path] = [compiler.rota, "tune", folder / "sweep.yaml"]
    subprocess.run(command, stdout=sys.stderr, check=True)
    tuned = Compiler(compiler.rota, ["-s", str(folder / "tuned.mlir")], folder)
    return tuned.compile(problem.payload)


def measure_workloads(
    compiler: Compiler, program: Path, options: Namespace
) -> Iterator[WorkloadSpeed]:
    _install_frameworks()
    for problem in _select_problems(options, compiler.folder):
        peers = list(_select_peers(problem.kind, options.peers))
        kernel = compiler.compile(problem.payload)
        is_tuned = options.tune and not problem.is_drawn
        tuned = _tune(problem, compiler, options.tune) if is_tuned else None
        copy = COPY if problem.copied_bytes else None
        contenders = [*peers, kernel, *filter(None, (tuned, copy))]
        for threads in options.threads:
            with closing(Operands(problem, PYTHON)) as operands:
                timings = race(program, contenders, operands, threads, options.rounds)
            speed = WorkloadSpeed(
                problem.name,
                ", ".join("x".join(map(str, t.shape)) for t in problem.tensors[:2]),
                problem.is_drawn,
                problem.kind != "matmul_i8",
                problem.flops,
                threads,
                timings[kernel],
                timings[tuned] if tuned else None,
                timings[copy] if copy else None,
                {peer.name: timings[peer] for peer in peers if peer in timings},
            )
            times = (f"{c.name} {t.median * 1e3:.3f}" for c, t in timings.items())
            lead = f"{problem} on {threads}: {speed.lead(speed.rota):.2f}"
            print(f"{lead} ({', '.join(times)} ms)", file=sys.stderr)
            yield speed
