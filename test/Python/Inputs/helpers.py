"""What the tests of the Python package share. They work below their first argument."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np

MATMUL = """
func.func @matmul(%a: tensor<?x20xf32>, %b: tensor<20x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x20xf32>, tensor<20x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %d : tensor<?x?xf32>
}
"""
DOUBLE = """
func.func @double(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}
"""
INCREMENT = """
func.func @increment(%x: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : memref<?xf32>) {
  ^bb0(%old: f32):
    %one = arith.constant 1.0 : f32
    %new = arith.addf %old, %one : f32
    linalg.yield %new : f32
  }
  return
}
"""
TILES = """
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows = transform.tune.knob<"rows"> options = [2, 4, 8] -> !transform.param<i64>
    %tile, %loop = transform.rota.tile %matmul [%rows] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}
"""

generator = np.random.default_rng(0)


def rand(*shape):
    return generator.standard_normal(shape, dtype=np.float32)


def assert_close(actual, expected):
    assert tuple(actual.shape) == tuple(expected.shape), (actual.shape, expected.shape)
    np.testing.assert_allclose(
        np.asarray(actual), np.asarray(expected), rtol=1e-4, atol=1e-4
    )


def check_matmul(kernel):
    a, b, c = rand(7, 20), rand(20, 9), rand(7, 9)
    assert_close(kernel(a, b, c), a @ b + c)


@contextmanager
def raises(kind, text):
    caught = SimpleNamespace()
    try:
        yield caught
    except kind as error:
        assert text in str(error), error
        caught.error = error
    else:
        raise AssertionError(f"no {kind.__name__} with '{text}'")


def this_line():
    return sys._getframe(1).f_lineno


def run_tests(names):
    for name, test in list(names.items()):
        if name.startswith("test_") and name in (sys.argv[2:] or names):
            folder = Path(sys.argv[1], name).absolute()
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            os.chdir(folder)
            os.environ["ROTA_CACHE_DIR"] = str(folder / "cache")
            test()
