"""A matmul's operands, in memory that every contender maps."""

import mmap
import os

import numpy as np
from numpy.typing import NDArray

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
        size = rows * columns * np.float32().itemsize
        descriptor = os.memfd_create("operand")
        os.ftruncate(descriptor, size)
        self.descriptors.append(descriptor)
        return np.ndarray((rows, columns), np.float32, mmap.mmap(descriptor, size))

    def close(self) -> None:
        for descriptor in self.descriptors:
            os.close(descriptor)

    def poison_result(self) -> None:
        self.c[:] = np.nan

    def result_is_right(self) -> bool:
        # Some twenty standard deviations of f32 rounding. At the largest drawn
        # sides that is 0.015, where a typical dropped term is 0.25.
        tolerance = np.finfo(np.float32).eps * self.shape.k * self.shape.n**0.5
        return bool(np.all(np.abs(self.c @ self._signs - self._expected) <= tolerance))
