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
            self.output("compile", payload, "-o", str(library))
            self._compiled.add(payload)
        return Contender(f"Rota {payload.stem}", library, f"rota_{payload.stem}")

    def output(self, command: str, payload: Path, *options: str) -> str:
        words = [str(self.rota), command, str(payload), *options, *self.options]
        return subprocess.check_output(words, text=True)

    def measure_latencies(self) -> list[Latency]:
        return [
            self.measure("compile", workload("matmul_ragged"), goals.COMPILE_SECONDS),
            self.measure("compile", workload("matmul_dynamic"), goals.COMPILE_SECONDS),
            self.measure("apply", workload("matmul_64"), goals.APPLY_SECONDS),
        ]

    def measure(
        self, command: str, payload: Path, goal: float, runs: int = LATENCY_RUNS
    ) -> Latency:
        seconds = self.time(command, payload, runs)
        return Latency(f"rota {command} {payload.name}", seconds, goal)

    def time(self, command: str, payload: Path, runs: int = LATENCY_RUNS) -> float:
        """The median wall time in seconds."""
        output = self.folder / ("timed.so" if command == "compile" else "timed.mlir")
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            self.output(command, payload, "-o", str(output))
            times.append(time.perf_counter() - start)
        return statistics.median(times)
