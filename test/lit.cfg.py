"""lit's view of the test tree."""

import importlib.util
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
config.environment["PYTHONPATH"] = os.pathsep.join(
    [str(source / "test" / "Inputs"), str(build / "lib" / "python3" / "dist-packages")]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["ROTA_CACHE_DIR"] = str(build / "test" / "cache")
config.environment["ROTA_VERIFY_EACH"] = "1"

find_toolkit = runpy.run_path(source / "tools/checks/toolkit.py")["find_toolkit"]
if toolkit := find_toolkit(build):
    config.available_features.add("cuda")
    config.environment["CUDA_HOME"] = str(toolkit)
    config.environment["PATH"] += os.pathsep + str(toolkit / "bin")
elif "require-all" in lit_config.params:
    lit_config.fatal("cannot find ptxas, so the GPU tests would be skipped")

if shutil.which("chromium"):
    config.available_features.add("chromium")

venv = build / "venv" / "test"
if (venv / "requirements.txt").exists():
    config.available_features.add("python-packages")
elif "require-all" in lit_config.params:
    lit_config.fatal(f"there is no {venv}, so the tests with Dask would be skipped")
venv_python = lit_config.params.get("python", venv / "bin" / "python")
if importlib.util.find_spec("torch") or "python" in lit_config.params:
    config.available_features.add("torch")
if shutil.which("dpkg-shlibdeps"):
    config.available_features.add("dpkg")

config.preload_sanitizers = {}
use_simulator = "LD_LIBRARY_PATH=%{simulator}"
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    # A program that was built without the runtime must have it before it loads
    # the simulator or the Python package. Its leaks are not Rota's.
    config.preload_sanitizers = {
        "LD_PRELOAD": config.sanitizer_runtime,
        "LSAN_OPTIONS": "detect_leaks=0",
    }
    use_simulator += "".join(
        f' {k}="{v}"' for k, v in config.preload_sanitizers.items()
    )

config.substitutions += [
    ("%{use-simulator}", use_simulator),
    ("%{mock-gpu}", "%python %{root}/test/Inputs/mock_gpu.py %{simulator}"),
    ("%python", f'"{sys.executable}"'),
    ("%{venv-python}", f'"{venv_python}"'),
    ("%{plugin}", f'"{build / "test" / "libCommute.so"}"'),
    ("%{root}", f'"{source}"'),
    ("%{build}", f'"{build}"'),
    ("%{llvm}", f'"{Path(config.llvm_tools_dir).parent}"'),
    ("%{simulator}", f'"{build / "lib" / "rota" / "simulator"}"'),
    ("%{workloads}", f'"{source / "test" / "Workloads" / "Inputs"}"'),
]
# The checkout's path may hold spaces.
config.substitutions += [(rf'(?<!")%{name}\b', f'"%{name}"') for name in "sSt"]
