"""The main loop of matmul_f16 in SASS, beside Triton's for the same tile."""

import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmark import BUILD, ROOT, BenchmarkError
from benchmark.cases import workload
from benchmark.compiler import Compiler
from benchmark.markdown import table, yes_or_no
from benchmark.workloads.problems import resize

VENV = BUILD / "venv/triton"
# Rows, columns, terms, stages and warps.
TILES = {"sm_80": (128, 128, 32, 4, 4), "sm_90a": (128, 256, 64, 4, 8)}
COMPILE_SECONDS = 2.0


@dataclass(frozen=True)
class Loop:
    instructions: int
    products: int
    spills: int

    def __str__(self) -> str:
        return f"{self.instructions} for {self.products}"


@dataclass(frozen=True)
class MainLoop:
    chip: str
    rota: Loop
    triton: Loop
    has_warnings: bool
    compile_seconds: float
    bank_conflicts: int
    # Over those of perfectly coalesced accesses. TMA makes none that count.
    sectors: float | None

    @property
    def is_met(self) -> bool:
        return (
            self.rota.instructions * self.triton.products
            <= self.triton.instructions * self.rota.products
            and not (self.rota.spills or self.has_warnings)
            and self.compile_seconds < COMPILE_SECONDS
            and (self.sectors or 1) <= 1
        )


def _find_loops(lines: list[str]) -> Iterator[list[str]]:
    """A wait that branches back from beyond the kernel's end makes no loop."""
    labels = {line[:-1]: n for n, line in enumerate(lines) if line.endswith(":")}
    for end, line in enumerate(lines):
        if target := re.search(r"BRA.* `\((\S+)\)", line):
            body = lines[labels[target[1]] : end + 1]
            if not any(re.match(r"EXIT|BRA", text) for text in body[:-1]):
                yield [text for text in body if not text.endswith(":")]


def _read_main_loop(cubin: Path) -> Loop:
    [nvdisasm] = VENV.glob("lib/*/site-packages/triton/backends/nvidia/bin/nvdisasm")
    listing = subprocess.check_output([nvdisasm, "-c", cubin], text=True)
    lines = re.findall(r"(?:(?<=\*/) +|^(?=\.L))(\S.*[;:])$", listing, re.MULTILINE)
    spills = sum(bool(re.search(r"\b(STL|LDL)\b", line)) for line in lines)
    loops = [
        Loop(len(body), sum("MMA." in line for line in body), spills)
        for body in _find_loops(lines)
    ]
    if not any(loop.products for loop in loops):
        raise BenchmarkError(f"{cubin} has no loop with a matrix instruction")
    return min((x for x in loops if x.products), key=lambda x: x.instructions)


def _measure(chip: str, compiler: Compiler) -> MainLoop:
    names = ("block_m", "block_n", "block_k", "stages")
    knobs = [f"-D{name}={n}" for name, n in zip(names, TILES[chip], strict=False)]
    compiler = Compiler(compiler.rota, ["-t", chip, *knobs], compiler.folder)
    payload = workload("matmul_f16")
    own, other = (compiler.folder / f"{name}.cubin" for name in ("rota", "triton"))
    command: list[str | Path] = [
        compiler.rota,
        "compile",
        payload,
        "--emit=cubin",
        "-o",
        own,
    ]
    run = subprocess.run([*command, *compiler.options], capture_output=True, check=True)
    peer: list[str | Path] = [
        VENV / "bin/python",
        "-m",
        "benchmark.gpu.triton_cubin",
        chip,
        other,
    ]
    subprocess.run([*peer, *map(str, TILES[chip])], check=True)

    small = resize("matmul_f16", {4096: 256}, compiler.folder)
    report = compiler.output("bench", small, "--device=sim", "--sample=never", "--json")
    counters = json.loads(report)["counters"]
    sectors = counters["global_load_sectors"] + counters["global_store_sectors"]
    return MainLoop(
        chip,
        _read_main_loop(own),
        _read_main_loop(other),
        bool(run.stderr),
        compiler.time("compile", payload),
        counters["bank_conflicts"],
        sectors / counters["ideal_global_sectors"] if sectors else None,
    )


def measure_main_loops(compiler: Compiler) -> list[MainLoop]:
    requirements = Path(__file__).with_name("requirements.txt")
    subprocess.run([ROOT / "tools/dev", "venv", VENV, requirements], check=True)
    return [_measure(chip, compiler) for chip in TILES]


def describe_main_loops(loops: list[MainLoop]) -> str:
    header = ["Chip", "Tile", "Instructions for MMAs", "Triton's", "Spills"]
    return table(
        [*header, "Bank conflicts", "Sectors", "Compile", "Met"],
        [
            [
                loop.chip,
                "x".join(map(str, TILES[loop.chip][:3])),
                str(loop.rota),
                str(loop.triton),
                str(loop.rota.spills),
                str(loop.bank_conflicts),
                f"{loop.sectors:.2f}" if loop.sectors else "TMA",
                f"{loop.compile_seconds:.2f} s",
                yes_or_no(loop.is_met),
            ]
            for loop in loops
        ],
    )
