"""How the toolkit is found, and which files come out of it."""

# REQUIRES: cuda
# RUN: rm -rf %t && mkdir %t && %python %s %S/Inputs/launches.mlir %t

import os
import shutil
import subprocess
import sys
from pathlib import Path

PAYLOAD, FOLDER = sys.argv[1], Path(sys.argv[2])
ROTA = shutil.which("rota")
TOOLKIT = Path(os.environ["CUDA_HOME"])
OUTPUT = FOLDER / "output"


def run(*options, chips="sm_80", emit="ptx", payload=PAYLOAD, **variables):
    command = [ROTA, "compile", payload, "-s", "none", "-t", chips, "-o", OUTPUT]
    environment = {"PATH": FOLDER, **variables}
    return subprocess.run(
        [*command, f"--emit={emit}", *options],
        env={name: str(value) for name, value in environment.items()},
        text=True,
        capture_output=True,
    )


def build(*options, **keywords):
    result = run(*options, **keywords)
    assert result.returncode == 0 and not result.stderr, result.stderr
    return OUTPUT.read_bytes()


def expect_error(message, *options, **keywords):
    result = run(*options, **keywords)
    assert result.returncode == 1 and message in result.stderr, result.stderr


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def make_toolkit(name, version):
    """A toolkit whose ptxas claims to stop at `version`, and that has no libdevice."""
    ptxas = FOLDER / name / "bin" / "ptxas"
    ptxas.parent.mkdir(parents=True)
    ptxas.write_text(
        f'#!/bin/sh\n[ "$1" = --list-version ] && echo {version} && exit\n'
        f'exec "{TOOLKIT}/bin/ptxas" "$@"\n'
    )
    ptxas.chmod(0o755)
    return FOLDER / name


# Each way finds the same toolkit, and the builds repeat byte for byte.
link(FOLDER / "python" / "python3", os.path.realpath(sys.executable))
link(FOLDER / "packages" / "nvidia" / "cu13", TOOLKIT)
library = build("--cuda-home", TOOLKIT, emit="so", CUDA_HOME=FOLDER)
assert build(emit="so", CUDA_HOME=TOOLKIT) == library
assert build(emit="so", PATH=TOOLKIT / "bin") == library
wheels = {"PATH": FOLDER / "python", "PYTHONPATH": FOLDER / "packages"}
assert build(emit="so", **wheels) == library

expect_error("there is no CUDA Toolkit: ptxas is neither on PATH nor among Python's")
expect_error(f"there is no CUDA Toolkit in '{FOLDER}'", "--cuda-home", FOLDER)

old = make_toolkit("old", "7.8")
expect_error("a kernel calls __nv_expf, and the toolkit of", CUDA_HOME=old)
link(old / "nvvm", TOOLKIT / "nvvm")
assert b".version 7.8" in build(CUDA_HOME=old)
expect_error("sm_90a needs PTX 8.0, and", chips="sm_90a", CUDA_HOME=old)

CHIPS = ["sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100a", "sm_120"]
ptx = build(chips=",".join(CHIPS), CUDA_HOME=TOOLKIT).decode()
targets = [line.split()[1] for line in ptx.splitlines() if line.startswith(".target")]
assert targets == CHIPS, targets

cubin = build(emit="cubin", CUDA_HOME=TOOLKIT)
assert cubin.startswith(b"\x7fELF") and cubin in library
expect_error(
    "a file holds one cubin", chips="sm_80,sm_90", emit="cubin", CUDA_HOME=TOOLKIT
)
expect_error("'gpu.launch' for a CPU: it needs a GPU target", chips="host", emit="so")
(FOLDER / "idle.mlir").write_text("func.func @idle() { return }")
expect_error("the payload launches no kernel", payload=FOLDER / "idle.mlir")
