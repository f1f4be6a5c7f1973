"""A workload's arguments and result, in memory that every contender maps."""

import os
from pathlib import Path

import numpy as np

from benchmark.contenders import Contender, install_onednn
from benchmark.memory import allocate, map_array
from benchmark.relayout.operands import COPY
from benchmark.workloads.problems import Problem

# Of the result's largest magnitude.
TOLERANCE = 2e-5


class Operands:
    """Integers must be exact. Floats must match the first contender, PyTorch."""

    def __init__(self, problem: Problem, python: Path) -> None:
        self._problem, self._python = problem, python
        self.descriptors = []
        arrays = []
        for tensor in problem.tensors:
            dtype = np.dtype(tensor.dtype)
            size = max(tensor.elements * dtype.itemsize, problem.copied_bytes)
            self.descriptors.append(allocate(size))
            arrays.append(map_array(self.descriptors[-1], tensor.shape, dtype))
        *inputs, self._result = arrays

        random = np.random.default_rng(0)
        for array in inputs:
            scale = 128 if array.dtype == np.int8 else 1
            array[...] = random.uniform(-scale, scale, array.shape)
        self._expected = None
        if self._result.dtype == np.int32:
            self._expected = inputs[0].astype(float) @ inputs[1].astype(float)

    def __str__(self) -> str:
        return str(self._problem)

    def close(self) -> None:
        for descriptor in self.descriptors:
            os.close(descriptor)

    def command(self, program: Path, contender: Contender) -> list[object]:
        problem, files = self._problem, self.descriptors
        library, interface = contender.library, contender.interface
        if contender == COPY:
            return [program, "copy", files[0], files[-1], problem.copied_bytes]
        if library == self._python:
            worker = [library, "-m", "benchmark.workloads.worker"]
            if interface == "onednn_i8":
                # NumPy would load the system's C++ library, which may be too old.
                newer = install_onednn().with_name("libstdc++.so.6")
                worker = ["env", f"LD_PRELOAD={newer}", *worker]
            return [*worker, interface, problem.name, problem.payload, *files]
        if interface.startswith("rota_"):
            return [program, "kernel", library, interface, *files]
        (m, k), (_, n), _ = (tensor.shape for tensor in problem.tensors)
        return [program, "matmul", library, interface, m, n, k, *files]

    def poison_result(self, contender: Contender) -> None:
        self._result[...] = np.nan if self._result.dtype == np.float32 else -(2**31)

    def result_is_right(self, contender: Contender) -> bool:
        if contender == COPY:
            first, last = self.descriptors[0], self.descriptors[-1]
            size = self._problem.copied_bytes
            return os.pread(first, size, 0) == os.pread(last, size, 0)
        if self._expected is None:
            self._expected = self._result.astype(float)
        is_exact = self._result.dtype == np.int32
        limit = 0 if is_exact else TOLERANCE * np.abs(self._expected).max()
        return bool(np.all(np.abs(self._result - self._expected) <= limit))
