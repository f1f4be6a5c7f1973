"""What each group of figures is held against."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    """Bounds on the best peer's time over Rota's."""

    average_name: str
    average: Callable[[Sequence[float]], float]
    least_average: float
    least_ratio: float

    def is_met(self, ratios: Sequence[float]) -> bool:
        return (
            self.average(ratios) >= self.least_average
            and min(ratios) >= self.least_ratio
        )


FIXED_SHAPES = Goal("geometric mean", statistics.geometric_mean, 1.0, 0.95)
WORKLOADS = Goal("geometric mean", statistics.geometric_mean, 1.15, 1.0)
ANY_SHAPE = Goal("mean", statistics.fmean, 0.98, 0.9)

# Rota's time for a relayout over that of a plain copy.
CHAIN_OVER_COPY = 1.5
TRANSPOSE_OVER_COPY = 2.5
AIM_OVER_COPY = 1.1
SECTORS_OVER_FEWEST = 1.25

COMPILE_SECONDS = 1.0
BLOCK_SECONDS = 3.0
HUNDRED_KERNELS_SECONDS = 30.0
APPLY_SECONDS = 0.15
HOOK_ADDS = 0.05

CANDIDATES_A_SECOND = 1.5
MODEL_OVER_BEST = 1.03
