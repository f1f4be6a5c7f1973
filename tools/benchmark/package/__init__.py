"""What the Python package costs. Each program runs in an environment of its own."""

import json
import os
import subprocess
from pathlib import Path

from benchmark import BUILD, ROOT

# The names of a program's figures, with their values.
Figures = dict[str, float]


def _run(program: str, venv: str, requirements: str, folder: Path) -> Figures:
    dev = ROOT / "tools/dev"
    subprocess.run(
        [dev, "venv", BUILD / "venv" / venv, ROOT / requirements], check=True
    )
    packages = [ROOT / "tools", BUILD / "lib/python3/dist-packages"]
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(str, packages)),
        "ROTA_CACHE_DIR": str(folder / "cache"),
    }
    command = [str(BUILD / "venv" / venv / "bin/python"), "-m", f"{__name__}.{program}"]
    output = subprocess.check_output(command, cwd=folder, env=environment)
    return dict(json.loads(output.splitlines()[-1]))


def measure_calls(folder: Path) -> Figures:
    return _run(
        "calls", "frameworks", "tools/benchmark/workloads/requirements.txt", folder
    )


def measure_cluster(folder: Path) -> Figures:
    return _run(
        "cluster", "cluster", "tools/benchmark/package/requirements.txt", folder
    )
