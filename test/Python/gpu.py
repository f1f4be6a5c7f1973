# A GPU's kernel takes host arrays by copying, and device arrays where they are.

# REQUIRES: cuda
# RUN: %python %s %t test_host_arrays
# RUN: env %{use-simulator} %python %s %t test_device_arrays

import ctypes
from pathlib import Path

import numpy as np
from device_arrays import DeviceArray, TabledArray, driver
from helpers import DOUBLE, INCREMENT, MATMUL, check_matmul, raises, run_tests

import rota


def test_host_arrays():
    check_matmul(rota.compile(MATMUL, target="sm_80", device="sim"))
    values = np.float32([1, 2])
    rota.compile(INCREMENT, target="sm_80", device="sim")(values)
    assert values.tolist() == [2, 3]
    assert "libcuda" not in Path("/proc/self/maps").read_text()

    stray = """
    func.func @stray(%x: memref<2xi64>) {
      %c1 = arith.constant 1 : index
      gpu.launch blocks(%i, %j, %k) in (%l = %c1, %m = %c1, %n = %c1) threads(%t, %u, %v) in (%p = %c1, %q = %c1, %r = %c1) {
        %far = memref.load %x[%t] : memref<2xi64>
        %at = arith.index_cast %far : i64 to index
        memref.store %far, %x[%at] : memref<2xi64>
        gpu.terminator
      }
      return
    }"""
    kernel = rota.compile(stray, "none", "sm_80", device="sim")
    with raises(rota.KernelError, "bounds"):
        kernel(np.int64([99, 0]))
    indices = np.int64([1, 0])
    kernel(indices)
    assert indices.tolist() == [1, 1]


def test_device_arrays():
    double = rota.compile(DOUBLE, target="sm_80")
    stream = ctypes.c_void_p()
    x, y = DeviceArray([1, 2, 3]), DeviceArray([0, 0, 0])
    driver("cuStreamCreate", ctypes.byref(stream), 0)
    tabled = TabledArray([0, 0, 0], stream.value)

    # The caller's thread needs no current context.
    driver("cuCtxSetCurrent", None)
    assert double(x, out=y) is y and x.streams == [1]
    double(y, out=x, stream=stream.value)
    assert x.streams == [1, stream.value] and x.read() == [4, 8, 12]
    double(x, out=tabled)
    double(tabled, out=y)
    assert y.streams[-1] == stream.value and y.read() == [16, 32, 48]
    assert tabled.exports == tabled.releases == 2

    with raises(rota.ArgumentError, "pass one as 'out'"):
        double(x)
    with raises(rota.ArgumentError, "are on different devices"):
        double(x, out=np.zeros(3, np.float32))
    with raises(
        rota.ArgumentError, "is on a GPU, but the kernel is compiled for a CPU"
    ):
        rota.compile(DOUBLE, "none")(x)
    x.tensor.byte_offset = 4
    with raises(rota.ArgumentError, "is not aligned to 16 bytes"):
        double(x, out=y)


run_tests(globals())
