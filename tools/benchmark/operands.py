"""A matmul's operands, in memory that every contender maps."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmark.contenders import Contender
from benchmark.memory import allocate, map_array
from benchmark.shapes import Shape


class Operands:
    """Sharing gives all contenders the same alignment and physical pages."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.descriptors: list[int] = []
        self._random = np.random.default_rng(shape)
        self.a = self._allocate(shape.m, shape.k)
        self.b = self._allocate(shape.k, shape.n)
        self.c = self._allocate(shape.m, shape.n)
        for matrix in (self.a, self.b):
            matrix[:] = self._random.uniform(-1, 1, matrix.shape)

        # Freivalds' check: C x = A (B x) for random signs x. It reads all of C,
        # costs no matmul, and trusts no contender.
        self._signs = self._random.choice([-1.0, 1.0], (shape.n, 4))
        self._expected = self.a @ (self.b @ self._signs)

    def _allocate(self, rows: int, columns: int) -> NDArray[np.float32]:
        dtype = np.dtype(np.float32)
        self.descriptors.append(allocate(rows * columns * dtype.itemsize))
        return map_array(self.descriptors[-1], (rows, columns), dtype)

    def __str__(self) -> str:
        return str(self.shape)

    def close(self) -> None:
        for descriptor in self.descriptors:
            os.close(descriptor)

    def command(self, program: Path, contender: Contender) -> list[object]:
        kernel = contender.library, contender.interface
        return [program, "matmul", *kernel, *self.shape, *self.descriptors]

    def poison_result(self, contender: Contender) -> None:
        self.c[:] = np.nan

    def result_is_right(self, contender: Contender) -> bool:
        # Some twenty standard deviations of f32 rounding. At the largest drawn
        # sides that is 0.015, where a typical dropped term is 0.25.
        tolerance = np.finfo(np.float32).eps * self.shape.k * self.shape.n**0.5
        return bool(np.all(np.abs(self.c @ self._signs - self._expected) <= tolerance))
