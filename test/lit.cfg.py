"""lit's view of the test tree."""

import os
import runpy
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

find_toolkit = runpy.run_path(source / "tools/checks/toolkit.py")["find_toolkit"]
if toolkit := find_toolkit(build):
    config.available_features.add("cuda")
    config.environment["CUDA_HOME"] = str(toolkit)
    config.environment["PATH"] += os.pathsep + str(toolkit / "bin")
elif "require-cuda" in lit_config.params:
    lit_config.fatal("cannot find ptxas, so the GPU tests would be skipped")

if shutil.which("chromium"):
    config.available_features.add("chromium")

use_simulator = "LD_LIBRARY_PATH=%{simulator}"
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    # A program that was built without the runtime must have it before it loads
    # the simulator. Its leaks are not Rota's.
    use_simulator += f' LD_PRELOAD="{config.sanitizer_runtime}"'
    use_simulator += " LSAN_OPTIONS=detect_leaks=0"

config.substitutions += [
    ("%{use-simulator}", use_simulator),
    ("%{mock-gpu}", "%python %{root}/test/Inputs/mock_gpu.py %{simulator}"),
    ("%python", f'"{sys.executable}"'),
    ("%{root}", f'"{source}"'),
    ("%{build}", f'"{build}"'),
    ("%{llvm}", f'"{Path(config.llvm_tools_dir).parent}"'),
    ("%{simulator}", f'"{build / "lib" / "rota" / "simulator"}"'),
    ("%{workloads}", f'"{source / "test" / "Workloads" / "Inputs"}"'),
]
# The checkout's path may hold spaces.
config.substitutions += [(rf'(?<!")%{name}\b', f'"%{name}"') for name in "sSt"]
