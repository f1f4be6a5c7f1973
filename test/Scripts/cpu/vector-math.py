"""The vector functions keep the bounds of docs/cpu.md, over every exponent."""

# RUN: env PYTHONPATH=%{root}/test/Inputs %python %s %t

import math
import subprocess
import sys
from pathlib import Path

import numpy as np

from payloads import Function

# Units in the last place.
BOUNDS = {"exp": 3, "log": 1, "tanh": 6, "erf": 7, "rsqrt": 2}
EXACT = {
    "exp": np.exp,
    "log": np.log,
    "tanh": np.tanh,
    "erf": np.vectorize(math.erf),
    "rsqrt": lambda x: 1 / np.sqrt(x),
}
TINY = np.finfo("f4").tiny

stem = sys.argv[1]
special = [
    0,
    -0.0,
    np.inf,
    -np.inf,
    np.nan,
    1,
    TINY,
    1e-45,
    88.72283,
    88.72284,
    -87.33654,
    3.4028235e38,
]
spread = np.arange(0, 2**32, 4099).astype("u4").view("f4")
x = np.concatenate(
    [np.array(special, "f4"), spread, np.linspace(-12, 12, 10**6, dtype="f4")]
)
np.save(f"{stem}.x.npy", x)
np.seterr(all="ignore")

for name, bound in BOUNDS.items():
    f = Function(name + "_of", "")
    a = f.argument([len(x)])
    Path(f"{stem}.mlir").write_text(f.returning(f.op(name, [a], f.empty([len(x)]))))
    subprocess.run(
        ["rota", "run", f"{stem}.mlir", "-i", f"{stem}.x.npy", "-o", f"{stem}.y.npy"],
        check=True,
    )
    got, exact = np.load(f"{stem}.y.npy"), EXACT[name](x.astype("f8"))
    rounded = exact.astype("f4")

    is_special = ~np.isfinite(rounded) | (exact == 0)
    assert np.array_equal(got[is_special], rounded[is_special], equal_nan=True), name
    assert np.array_equal(np.signbit(got[exact == 0]), np.signbit(exact[exact == 0])), (
        name
    )
    is_flushed = (name == "exp") & (got == 0) & (exact < 1.001 * TINY)
    counted = ~is_special & ~is_flushed
    errors = np.abs(got - exact)[counted] / np.spacing(
        np.abs(rounded[counted]).clip(max=2.0**127)
    )
    print(name, errors.max())
    assert errors.max() <= bound, (name, errors.max(), x[counted][errors.argmax()])
