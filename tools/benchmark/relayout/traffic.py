"""Counts a relayout's memory traffic in the GPU simulator."""

import json
import math
import sys
from dataclasses import dataclass

import numpy as np

from benchmark.compiler import Compiler
from benchmark.goals import SECTORS_OVER_FEWEST
from benchmark.relayout.cases import Case
from benchmark.relayout.problems import Problem

CHIP = "sm_80"
SECTOR_BYTES = 32


@dataclass(frozen=True)
class Traffic:
    name: str
    input: str
    launches: int
    # Sectors, over the fewest possible.
    read: float
    written: float
    shared_requests: int
    bank_conflicts: int

    @property
    def is_met(self) -> bool:
        within = max(self.read, self.written) <= SECTORS_OVER_FEWEST
        return within and self.bank_conflicts == 0


def fewest_sectors(problem: Problem) -> tuple[int, int]:
    """Those that hold an element that is needed, and those of the result."""
    width = problem.dtype.itemsize
    places = np.arange(math.prod(problem.shape)).reshape(problem.shape)
    read = np.unique(places[problem.needed] * width // SECTOR_BYTES).size
    return read, math.ceil(math.prod(problem.result_shape) * width / SECTOR_BYTES)


def measure_traffic(case: Case, compiler: Compiler) -> Traffic:
    """`rota bench` first compares the kernel with the unscheduled payload."""
    problem = case.simulated
    # The counters of a sampled launch would cover only some of its blocks.
    options = ["-t", CHIP, "--device=sim", "--sample=never", "--json"]
    payload = case.write(problem, compiler.folder)
    report = compiler.output("bench", payload, *options, "--shape", problem.dimensions)
    counters = json.loads(report)["counters"]
    read, written = fewest_sectors(problem)
    traffic = Traffic(
        case.name,
        f"{problem.dimensions}x{problem.element}",
        counters["launches"],
        counters["global_load_sectors"] / read,
        counters["global_store_sectors"] / written,
        counters["shared_requests"],
        counters["bank_conflicts"],
    )
    ratios = f"{traffic.read:.2f} and {traffic.written:.2f}"
    print(f"{case.name} on {CHIP}: {ratios}", file=sys.stderr)
    return traffic
