# REQUIRES: cuda
# RUN: %python %s %t
"""The error bounds of `approximate_math`, over the whole range."""

import math
import subprocess
import sys

import numpy as np

PAYLOAD = """
func.func @f(%x: tensor<4096xf32>) -> (tensor<4096xf32>, tensor<4096xf32>) {
  %exp = linalg.exp ins(%x : tensor<4096xf32>) outs(%x : tensor<4096xf32>) -> tensor<4096xf32>
  %erf = linalg.erf ins(%x : tensor<4096xf32>) outs(%x : tensor<4096xf32>) -> tensor<4096xf32>
  return %exp, %erf : tensor<4096xf32>, tensor<4096xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    %buffers = transform.rota.bufferize %payload : (!op) -> !op
    transform.include @"gpu/launch.everything" failures(propagate) (%buffers) : (!op) -> ()
    transform.apply_patterns to %buffers { transform.apply_patterns.rota.approximate_math } : !op
    transform.yield
  }
}
"""


def rota(command, *options):
    words = ["rota", command, "-", "-t", "sm_80", *options]
    return subprocess.check_output(words, input=PAYLOAD, text=True)


scheduled = rota("apply")
assert scheduled.count("ex2.approx") == 2 and "math.e" not in scheduled, scheduled

edges = [0, 1e-30, 1e30, -1e30, math.inf, -math.inf, math.nan, -200]
x = np.float32(
    [
        *np.linspace(-6, 6, 2088),
        *np.geomspace(1e-9, 1, 1000),
        *np.linspace(-87, 88, 1000),
        *edges,
    ]
)
files = [f"{sys.argv[1]}.{name}.npy" for name in ("x", "exp", "erf")]
np.save(files[0], x)
rota("run", "--device=sim", "-i", files[0], "-o", files[1], "-o", files[2])
exp, erf, x = np.load(files[1]), np.load(files[2]), x.astype(float)
np.testing.assert_allclose(erf, list(map(math.erf, x)), rtol=0, atol=1e-6)
np.testing.assert_allclose(erf, list(map(math.erf, x)), rtol=1e-4)
np.testing.assert_equal(exp[-8:], [1, 1, math.inf, 0, math.inf, 0, math.nan, 0])
assert np.all(abs(exp[:-8] / np.exp(x[:-8]) - 1) <= (2 + abs(x[:-8])) * 2.0**-23)
