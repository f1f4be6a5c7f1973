"""What a check costs, first and again, beside a run."""

import statistics
from dataclasses import dataclass

from benchmark.cases import workload
from benchmark.compiler import Compiler
from benchmark.usage import measure_usage

RUNS = 3
WORKLOADS = {
    "matmul_64": [],
    "matmul_ragged": [],
    "matmul_1024": [],
    "matmul_dynamic": ["--shape=700x500,500x900"],
}


@dataclass(frozen=True)
class Recheck:
    workload: str
    run_seconds: float
    first_seconds: float
    again_seconds: float

    @property
    def ratio(self) -> float:
        return self.again_seconds / self.run_seconds


def measure_recheck(name: str, compiler: Compiler) -> Recheck:
    def time(command: str, runs: int) -> float:
        options = ["--threads=1", *WORKLOADS[name]]
        return statistics.median(
            measure_usage(compiler, command, workload(name), *options).cpu_seconds
            for _ in range(runs)
        )

    return Recheck(name, time("run", RUNS), time("check", 1), time("check", RUNS))
