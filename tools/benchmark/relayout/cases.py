"""The relayouts to measure, by name."""

import re
from dataclasses import dataclass
from pathlib import Path

from benchmark.goals import CHAIN_OVER_COPY, TRANSPOSE_OVER_COPY
from benchmark.relayout.problems import (
    Problem,
    Sizes,
    dynamic_tiles,
    permutation,
    result_side,
    source_side,
)

SWAP = (1, 0)
TO_NHWC = (0, 2, 3, 1)
TO_NCHW = (0, 3, 1, 2)


@dataclass(frozen=True)
class Case:
    name: str
    timed: Problem
    # The same at a size that the simulator runs whole in a moment.
    simulated: Problem
    # The most that Rota's time may be, over the copy's.
    goal: float = CHAIN_OVER_COPY

    def write(self, problem: Problem, folder: Path) -> Path:
        """The payload's function is named as its file."""
        path = folder / f"{self.name}.mlir"
        path.write_text(re.sub(r"@\w+", f"@{self.name}", problem.payload))
        return path


def _transpose(
    name: str,
    timed: Sizes,
    simulated: Sizes,
    order: Sizes = SWAP,
    element: str = "f32",
    *,
    dynamic: bool = False,
) -> Case:
    large, small = (
        permutation(shape, order, element, dynamic=dynamic)
        for shape in (timed, simulated)
    )
    return Case(name, large, small, TRANSPOSE_OVER_COPY)


_CASES = [
    Case("relayout_source", source_side(125, 32), source_side(13, 32)),
    Case("relayout_source_odd", source_side(129, 31), source_side(13, 31)),
    Case("relayout_result", result_side(16, 500, 64), result_side(4, 116, 64)),
    Case("relayout_result_odd", result_side(17, 499, 61), result_side(5, 99, 61)),
    Case("chain_dynamic", dynamic_tiles(4090, 4090), dynamic_tiles(410, 410)),
    _transpose("transpose", (4096, 4096), (384, 384)),
    _transpose("transpose_odd", (4093, 4099), (381, 389)),
    _transpose("transpose_dynamic", (4000, 4200), (360, 400), dynamic=True),
    _transpose("transpose_f16", (4096, 8192), (384, 512), element="f16"),
    _transpose("transpose_i8", (8192, 8192), (512, 512), element="i8"),
    _transpose("to_nhwc", (16, 64, 112, 112), (3, 64, 28, 28), TO_NHWC),
    _transpose("to_nhwc_odd", (17, 67, 111, 113), (3, 67, 27, 29), TO_NHWC),
    _transpose("to_nhwc_c3", (96, 3, 224, 224), (4, 3, 112, 112), TO_NHWC),
    _transpose("to_nchw", (16, 112, 112, 64), (3, 28, 28, 64), TO_NCHW),
    _transpose("to_nchw_odd", (17, 111, 113, 67), (3, 27, 29, 67), TO_NCHW),
    _transpose("to_nchw_c3", (96, 224, 224, 3), (4, 112, 112, 3), TO_NCHW),
]
CASES = {case.name: case for case in _CASES}
