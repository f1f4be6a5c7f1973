"""lit's view of the test tree."""

import os
import shutil
import sys
from pathlib import Path

import lit.formats

source = Path(config.rota_source_dir)
build = Path(config.rota_binary_dir)

config.name = "Rota"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test", ".py", ".c"]
config.excludes = ["Inputs", "lit.cfg.py", "lit.local.cfg.py"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PYTHONPATH"] = str(source / "test" / "Inputs")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["ROTA_CACHE_DIR"] = str(build / "test" / "cache")
config.environment["ROTA_VERIFY_EACH"] = "1"


def find_toolkit():
    """The machine's CUDA Toolkit, else the wheels that `tools/dev test` installs."""
    homes = [Path(home)] if (home := os.environ.get("CUDA_HOME")) else []
    if ptxas := shutil.which("ptxas"):
        homes.append(Path(ptxas).resolve().parent.parent)
    homes += build.glob("venv/cuda/lib/python*/site-packages/nvidia/cu*")
    return next((home for home in homes if (home / "bin" / "ptxas").exists()), None)


if toolkit := find_toolkit():
    config.available_features.add("cuda")
    config.environment["CUDA_HOME"] = str(toolkit)
    config.environment["PATH"] += os.pathsep + str(toolkit / "bin")
elif "require-cuda" in lit_config.params:
    lit_config.fatal("cannot find ptxas, so the GPU tests would be skipped")

if shutil.which("chromium"):
    config.available_features.add("chromium")

config.substitutions += [
    ("%{mock-gpu}", "%python %{root}/test/Inputs/mock_gpu.py %{simulator}"),
    ("%python", f'"{sys.executable}"'),
    ("%{root}", f'"{source}"'),
    ("%{llvm}", f'"{Path(config.llvm_tools_dir).parent}"'),
    ("%{simulator}", f'"{build / "lib" / "rota" / "simulator"}"'),
    ("%{workloads}", f'"{source / "test" / "Workloads" / "Inputs"}"'),
]
# The checkout's path may hold spaces.
config.substitutions += [(rf'(?<!")%{name}\b', f'"%{name}"') for name in "sSt"]
