"""The workloads, at their own sizes and at sizes drawn from a seed."""

import math
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmark.cases import STATIC_WORKLOADS, workload

DTYPES = {"f32": "float32", "i8": "int8", "i32": "int32"}
NETWORKS = ("mlp", "transformer", "convnet")


class Tensor(NamedTuple):
    shape: tuple[int, ...]
    dtype: str

    @property
    def elements(self) -> int:
        return math.prod(self.shape)


# The operands' shapes, with the result's last, give the flops.
Shapes = list[tuple[int, ...]]


def _product_flops(shapes: Shapes) -> int:
    return 2 * math.prod(shapes[-1]) * shapes[0][-1]


FLOPS: dict[str, Callable[[Shapes], int]] = {
    "matmul": _product_flops,
    "matmul_i8": lambda _: 0,
    "batch_matmul": _product_flops,
    "linear_gelu": _product_flops,
    "conv_layer": lambda s: 2 * math.prod(s[-1]) * math.prod(s[1][:-1]),
    "feed_forward": lambda s: 4 * s[0][0] * math.prod(s[3]),
    "attention": lambda s: 4 * math.prod(s[0]) * s[1][1],
}
# How often these pass over as many bytes as their first input has. A copy does twice.
PASSES = {"softmax": 2, "layernorm": 2, "matvec": 1}
NAMES = [*STATIC_WORKLOADS, *list(FLOPS)[1:], *PASSES]

# Each size in a workload's file, with the range that takes its place.
RANGES = {
    "matmul_ragged": {1000: (64, 1500), 1023: (64, 1500), 511: (64, 1500)},
    "batch_matmul": {12: (2, 24), 512: (64, 700), 64: (32, 160)},
    "linear_gelu": {512: (32, 800), 768: (256, 1500), 3072: (256, 4000)},
    "conv_layer": {5: (1, 6), 80: (14, 90), 100: (14, 110), 128: (24, 200)},
    "feed_forward": {512: (32, 800), 768: (256, 1200), 3072: (1000, 4000)},
    "attention": {12: (2, 16), 1024: (200, 1500), 64: (32, 128)},
    "softmax": {4096: (1000, 6000), 1024: (200, 3000)},
    "layernorm": {4096: (1000, 6000), 768: (200, 3000)},
    "matvec": {4096: (1000, 6000)},
}


@dataclass(frozen=True)
class Problem:
    name: str
    payload: Path
    is_drawn: bool = False

    @property
    def kind(self) -> str:
        """Names the function that the frameworks run."""
        return "matmul" if self.name in STATIC_WORKLOADS else self.name

    @property
    def tensors(self) -> list[Tensor]:
        """The arguments, and then the result."""
        with self.payload.open() as text:
            signature = next(line for line in text if "func.func" in line)
        return [
            Tensor(tuple(map(int, sizes.split("x"))), DTYPES[element])
            for sizes, element in re.findall(r"tensor<([\dx]+)x(\w+)>", signature)
        ]

    @property
    def flops(self) -> int:
        """Of the f32 products; 0 where they are not what takes the time."""
        shapes = [tensor.shape for tensor in self.tensors]
        return FLOPS[self.kind](shapes) if self.kind in FLOPS else 0

    @property
    def copied_bytes(self) -> int:
        """The size of a copy that moves as much; 0 unless memory bounds it."""
        return self.tensors[0].elements * 4 * PASSES.get(self.kind, 0) // 2

    def __str__(self) -> str:
        return f"{self.name} {'x'.join(map(str, self.tensors[0].shape))}"


def resize(name: str, sizes: dict[int, int], folder: Path) -> Path:
    """Writes a workload with other sizes, and other counts of a mean's terms."""

    def replace(match: re.Match[str]) -> str:
        return str(sizes.get(int(match[0]), match[0]))

    label = "_".join([name, *map(str, sizes.values())])
    text = workload(name).read_text().replace(f"@{name}", f"@{label}")
    path = folder / f"{label}.mlir"
    path.write_text(
        re.sub(r"(?<=[<x])\d+(?=x)|(?<=constant )\d+(?=\.0 )", replace, text)
    )
    return path


def draw_problems(seed: int, folder: Path) -> Iterator[Problem]:
    draw = random.Random(seed)
    for name, ranges in RANGES.items():
        sizes = {size: draw.randint(*bounds) for size, bounds in ranges.items()}
        if name == "conv_layer":
            sizes |= {82: sizes[80] + 2, 102: sizes[100] + 2}
        yield Problem(name, resize(name, sizes, folder), is_drawn=True)
