"""Runs the `rota` command as a user would."""

import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

from benchmark import goals
from benchmark.cases import workload
from benchmark.contenders import Contender

LATENCY_RUNS = 5


@dataclass(frozen=True)
class Latency:
    command: str
    seconds: float
    goal_seconds: float


@dataclass
class Compiler:
    rota: Path
    options: list[str]
    folder: Path
    _compiled: set[Path] = field(default_factory=set)

    def compile(self, payload: Path) -> Contender:
        library = self.folder / f"{payload.stem}.so"
        if payload not in self._compiled:
            self._run("compile", payload, library)
            self._compiled.add(payload)
        return Contender(f"Rota {payload.stem}", library, f"rota_{payload.stem}")

    def measure_latencies(self) -> list[Latency]:
        return [
            self._measure("compile", "matmul_ragged", goals.COMPILE_SECONDS),
            self._measure("compile", "matmul_dynamic", goals.COMPILE_SECONDS),
            self._measure("apply", "matmul_64", goals.APPLY_SECONDS),
        ]

    def _measure(self, command: str, name: str, goal: float) -> Latency:
        output = self.folder / ("timed.so" if command == "compile" else "timed.mlir")
        runs = [self._run(command, workload(name), output) for _ in range(LATENCY_RUNS)]
        return Latency(f"rota {command} {name}.mlir", statistics.median(runs), goal)

    def _run(self, command: str, payload: Path, output: Path) -> float:
        """Returns the wall time in seconds."""
        start = time.perf_counter()
        subprocess.run(
            [self.rota, command, payload, "-o", output, *self.options], check=True
        )
        return time.perf_counter() - start
