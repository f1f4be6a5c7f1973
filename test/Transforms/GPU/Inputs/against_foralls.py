"""Runs each function of a payload on the CPU and, given `sim`, in the simulator.

The results must be exactly those of the payload with a stock forall in the place
of each collective. Arguments are integers, so the order of a sum does not matter.

Usage: against_foralls.py PAYLOAD FOLDER cpu|sim [OPTION]...
A line `// SIZES: NAME 3x4 5` gives the shapes of one run's arguments.
"""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np

payload, folder, device, *options = sys.argv[1:]
work = Path(folder)
work.mkdir(parents=True, exist_ok=True)
text = Path(payload).read_text()
stock = work / "stock.mlir"
stock.write_text(
    re.sub(r"\{mapping = .*\}", "", text)
    .replace("rota.collective", "scf.forall")
    .replace("rota.in_parallel", "scf.forall.in_parallel")
)
target = ["-t", "sm_80", "--device=sim"] if device == "sim" else []
random = np.random.default_rng(0)


def run(source, name, inputs, *extra):
    result = work / "result.npy"
    command = ["rota", "run", source, "--function", name, *inputs, "-o", result]
    subprocess.run([*command, *extra], check=True, stdout=subprocess.DEVNULL)
    return np.load(result)


for name, shapes in re.findall(r"// SIZES: (\w+) (.*)", text):
    inputs = []
    for index, shape in enumerate(shapes.split()):
        sizes = [int(size) for size in shape.split("x")]
        np.save(work / f"{index}.npy", random.integers(-9, 10, sizes, np.int32))
        inputs += ["-i", work / f"{index}.npy"]
    expected = run(stock, name, inputs, "-s", "none")
    actual = run(payload, name, inputs, *target, *(options or ["-s", "none"]))
    np.testing.assert_array_equal(actual, expected, f"@{name} on {shapes}")
