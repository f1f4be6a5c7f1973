"""One dynamic kernel on every kind of edge, with small blocks and with several threads."""

# RUN: rota compile %{workloads}/matmul_dynamic.mlir -s cpu/matmul -o %t.so
# RUN: env OMP_NUM_THREADS=1 %python %s %t.so
# RUN: rota compile %{workloads}/matmul_dynamic.mlir -s cpu/matmul -o %t.so -D mc=20 -D kc=8 -D nc=32 -D grain=1
# RUN: env OMP_NUM_THREADS=2 %python %s %t.so
# RUN: env OMP_NUM_THREADS=6 OMP_WAIT_POLICY=passive %python %s %t.so
# RUN: rota compile %{workloads}/matmul_dynamic.mlir -s cpu/matmul -o %t.so -D mr=3 -D nr=20 -t x86-64
# RUN: %python %s %t.so

import ctypes
import itertools
import sys

import numpy as np

from against_numpy import Kernel

kernel = Kernel(ctypes.CDLL(sys.argv[1]), "matmul_dynamic")
random = np.random.default_rng(0)
edges = itertools.product(
    [*range(14), 45], [0, 1, 7, 8, 9, 15, 16, 17, 24, 25, 70], [0, 1, 19]
)
for m, n, k in [*edges, (130, 600, 530), (7, 1100, 40)]:
    a = random.integers(-9, 9, (m, k)).astype(np.float32)
    b = random.integers(-9, 9, (k, n)).astype(np.float32)
    status, [(c, _)] = kernel.run([a, b])
    assert status == 0 and np.array_equal(c, a @ b), (m, n, k)
