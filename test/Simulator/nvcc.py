# REQUIRES: cuda, nvcc
# RUN: nvcc -arch=sm_90a -ptx -lineinfo %S/Inputs/kernels.cu -o %t.ptx
# RUN: %python %s %t %t.ptx
# RUN: nvcc -arch=sm_90a -ptx -G %S/Inputs/kernels.cu -o %t.debug.ptx
# RUN: %python %s %t %t.debug.ptx
"""CUDA C++ with libdevice, calls, locks, wmma, printf and assert, against NumPy."""

import math
import sys
from pathlib import Path

import numpy as np
from launches import Output, expect_failure, expect_success, launch

PTX = Path(sys.argv[2]).read_text()
random = np.random.default_rng(0)


def check(entry, given, output, **shape):
    expect_success(launch(PTX, [given, output], "--strict", entry=entry, **shape))


for entry, dtype, rtol in [
    ("mathF32", np.float32, 1e-6),
    ("mathF64", np.float64, 1e-14),
]:
    given = random.uniform(0.1, 9, 64).astype(dtype)
    x = given.astype(np.float64)
    results = [
        np.exp(x),
        np.log(x),
        np.sin(x * 131072),
        np.tan(x),
        x**2.5,
        [*map(math.erf, x)],
        np.tanh(x),
        np.cbrt(x),
        np.arctan2(x, 3),
        np.fmod(x, 0.375),
        [*map(math.lgamma, x + 3)],
        x**-0.5,
    ]
    check(entry, given, Output(np.array(results, dtype), rtol), threads=64)

x = random.integers(-12, 12, 64).astype(np.float32)
check("halves", x.astype(np.float16), Output(np.maximum(x * x - x, abs(x)) + 1))

n = np.arange(64, dtype=np.int32) % 13
fibonacci = np.array([0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144])
sums = (
    np.where(n % 2, n * n, fibonacci[n]) + np.array([2, 3, 5, 7])[n % 4] + n % 8 + 7 + n
)
check("calls", n, Output(sums.astype(np.int32)), threads=64)

n = np.arange(256, dtype=np.int32)
check("lastBlock", n, Output(np.array([n.sum() + 8 * 256], np.int32)), blocks=8)

x = random.integers(-4, 4, (2, 16, 16)).astype(np.float32)
check("tensorCores", x.astype(np.float16), Output(x[0] @ x[1].T + 1))

x = random.integers(-4, 4, (2, 256, 256)).astype(np.float32)
check("matmul", x, Output(x[0] @ x[1]), blocks=256, threads=256)

expect_failure(
    launch(PTX, [np.array([3], np.int32), None], entry="talks", threads=1),
    "-3  1.50 text 10000000000%\n",
    "fails the assertion 'in[0] != 3'",
    "kernels.cu:",
)
