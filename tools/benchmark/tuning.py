"""How fast `rota tune` measures, how well it searches, and what memory it takes."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark import BUILD, ROOT, BenchmarkError
from benchmark.compiler import Compiler

SWEEPS = ROOT / "transform-scripts/sweeps"
INPUTS = ROOT / "test/Tune/Inputs"
REPLAY = BUILD / "bin/rota-bench-replay"
SEEDS = 10

GRID = {
    "payloads": str(SWEEPS / "matmul.mlir"),
    "schedule": "cpu/matmul",
    "threads": 1,
    "knobs": {
        "mr": [1, 2, 3, 4, 5, 6, 8, 12],
        "nr": [8, 16, 24, 32, 48],
        "kc": [16, 32, 64, 128, 256],
        "nc": [48, 96, 256, 512, 1024],
    },
    "search": {"strategy": "grid"},
}
# Tiles that are larger than the matmul give the same IR, so most trials need no build.
LONG_SWEEP = {
    "payloads": str(INPUTS / "matmul.mlir"),
    "schedule": str(INPUTS / "tiles.mlir"),
    "threads": 1,
    "search": {"strategy": "random", "trials": 10_000},
}

# What the report says of one trial.
Trial = dict[str, Any]


@dataclass(frozen=True)
class Sweep:
    trials: list[Trial]
    seconds: float
    # The resident megabytes of the process that searches, by the trials so far.
    megabytes: dict[int, float]

    @property
    def verified(self) -> int:
        """The candidates that were compiled, checked and timed, each once."""
        return sum(t["seconds"] is not None and not t["same_as"] for t in self.trials)


@dataclass(frozen=True)
class Tuning:
    verified: int
    verified_seconds: float
    points: int
    distinct_points: int
    budget: int
    # For each strategy, the median over the seeds of its best time over the grid's.
    shortfalls: dict[str, float]
    long_verified: int
    megabytes: dict[int, float]


def _measure_megabytes(parent: int) -> float:
    """`rota` works in its only child."""
    children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
    pages = Path(f"/proc/{children[0]}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _run_sweep(compiler: Compiler, file: Path, folder: Path) -> Sweep:
    command = [str(compiler.rota), "tune", str(file), "--output-dir", str(folder)]
    megabytes = {}
    start = time.monotonic()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as rota:
        for line in rota.stderr or ():
            print(line, end="", file=sys.stderr)
            if progress := re.match(r" +(\d+)/\d+ trials.* left", line):
                megabytes[int(progress[1])] = _measure_megabytes(rota.pid)
    seconds = time.monotonic() - start
    if rota.returncode != 0:
        raise BenchmarkError(f"rota tune failed on {file.name}")
    [kernel] = json.loads((folder / "report.json").read_text())["kernels"]
    return Sweep(kernel["trials"], seconds, megabytes)


def _write_and_run(compiler: Compiler, name: str, settings: dict[str, Any]) -> Sweep:
    file = compiler.folder / f"{name}.yaml"
    # JSON is YAML too.
    file.write_text(json.dumps(settings))
    return _run_sweep(compiler, file, compiler.folder / name)


def _replay(report: Path, strategy: str, budget: int) -> float:
    """The median over the seeds of the least time that the strategy finds."""
    command = [str(REPLAY), str(report), strategy, str(budget), str(SEEDS)]
    return statistics.median(map(float, subprocess.check_output(command).split()))


def measure_tuning(compiler: Compiler) -> Tuning:
    ready = _run_sweep(compiler, SWEEPS / "cpu-matmul.yaml", compiler.folder / "ready")

    grid = _write_and_run(compiler, "grid", GRID)
    points = [trial for trial in grid.trials if not trial["default"]]
    best = min(trial["seconds"] for trial in points if trial["seconds"])
    budget = len(points) // 10
    shortfalls = {
        strategy: _replay(compiler.folder / "grid/report.json", strategy, budget) / best
        for strategy in ("model", "random")
    }

    long = _write_and_run(compiler, "long", LONG_SWEEP)
    return Tuning(
        ready.verified,
        ready.seconds,
        len(points),
        grid.verified,
        budget,
        shortfalls,
        long.verified,
        long.megabytes,
    )
