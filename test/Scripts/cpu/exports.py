"""Networks that torch-mlir has exported give PyTorch's results, in few kernels."""

# RUN: %python %s %{workloads}/torch %t

import subprocess
import sys

import numpy as np

folder, stem = sys.argv[1:]
# Each network's most kernels, and a script that must take one.
for name, most, script in [
    ("mlp", 4, "reduce"),
    ("transformer", 14, "attention"),
    ("convnet", 14, "convolution"),
]:
    payload, recorded = f"{folder}/{name}.mlir", np.load(f"{folder}/{name}.npz")
    np.save(f"{stem}.in.npy", recorded["input"])
    subprocess.run(
        ["rota", "run", payload, "-i", f"{stem}.in.npy", "-o", f"{stem}.out.npy"],
        check=True,
    )
    np.testing.assert_allclose(
        np.load(f"{stem}.out.npy"), recorded["result"], rtol=1e-4, atol=1e-5
    )

    run = subprocess.run(
        ["rota", "apply", payload, "--explain"],
        check=True,
        text=True,
        capture_output=True,
    )
    assert (
        run.stderr.count("taken by") <= most and f"taken by cpu/{script}" in run.stderr
    ), run.stderr
    assert "linalg." not in run.stdout
