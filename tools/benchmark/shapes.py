"""The sizes of a matmul, and how fresh ones are drawn."""

import math
import random
from typing import NamedTuple, Self

SMALLEST_SIDE = 32
LARGEST_SIDE = 2500


class Shape(NamedTuple):
    """An MxK matrix times a KxN one."""

    m: int
    n: int
    k: int

    @classmethod
    def parse(cls, text: str) -> Self:
        sides = text.split("x")
        if len(sides) != 3 or not all(s.isdecimal() and int(s) > 0 for s in sides):
            raise ValueError(f"'{text}' is not MxNxK with positive sides")
        return cls(*map(int, sides))

    @property
    def flops(self) -> int:
        return 2 * self.m * self.n * self.k

    def __str__(self) -> str:
        return f"{self.m}x{self.n}x{self.k}"


def draw_shapes(count: int, seed: int, *, log_uniform: bool = False) -> list[Shape]:
    """A log-uniform draw favours the small and the thin."""
    generator = random.Random(seed)

    def draw_side() -> int:
        if not log_uniform:
            return generator.randint(SMALLEST_SIDE, LARGEST_SIDE)
        exponent = generator.uniform(math.log(SMALLEST_SIDE), math.log(LARGEST_SIDE))
        return round(math.exp(exponent))

    return [Shape(draw_side(), draw_side(), draw_side()) for _ in range(count)]
