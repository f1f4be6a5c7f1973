"""A relayout's input and result, in memory that every contender maps."""

import math
import os
import sys
from pathlib import Path

import numpy as np

from benchmark.contenders import Contender
from benchmark.memory import allocate, map_array
from benchmark.relayout.cases import Case
from benchmark.relayout.problems import Array

COPY = Contender("Copy", Path(), "copy")
NUMPY = Contender("NumPy", Path(sys.executable), "numpy")


class Operands:
    """The copy moves as many bytes as the kernel: half of the input and the result."""

    def __init__(self, case: Case) -> None:
        self._name, self._problem = case.name, case.timed
        shape, dtype = self._problem.shape, self._problem.dtype
        expected = np.empty(self._problem.result_shape, dtype)
        sizes = math.prod(shape) * dtype.itemsize, expected.nbytes
        self.copied_bytes = sum(sizes) // 2
        self.descriptors = [allocate(max(sizes)) for _ in range(2)]
        self._input, self._result = (
            map_array(descriptor, (max(sizes),), np.dtype(np.uint8))
            for descriptor in self.descriptors
        )

        values = map_array(self.descriptors[0], shape, dtype)
        values[...] = np.random.default_rng(0).random(shape, np.float32) * 254 - 127
        self._problem.solve(values, expected)
        self._relaid: Array = expected.reshape(-1).view(np.uint8)

    def __str__(self) -> str:
        return self._name

    def close(self) -> None:
        for descriptor in self.descriptors:
            os.close(descriptor)

    def command(self, program: Path, contender: Contender) -> list[object]:
        if contender == COPY:
            return [program, "copy", *self.descriptors, self.copied_bytes]
        if contender == NUMPY:
            module = "benchmark.relayout.numpy_worker"
            return [contender.library, "-m", module, self._name, *self.descriptors]
        sizes = self._problem.shape if self._problem.dynamic else ()
        kernel = contender.library, contender.interface
        return [program, "relayout", *self.descriptors, *kernel, *sizes]

    def _expected(self, contender: Contender) -> Array:
        return self._input[: self.copied_bytes] if contender == COPY else self._relaid

    def poison_result(self, contender: Contender) -> None:
        # Any bits could be some element's value, but not its complement.
        expected = self._expected(contender)
        np.invert(expected, out=self._result[: expected.size])

    def result_is_right(self, contender: Contender) -> bool:
        expected = self._expected(contender)
        return np.array_equal(self._result[: expected.size], expected)
