"""Finds the CUDA Toolkit that the tests and the linters use."""

import os
import shutil
from pathlib import Path


def find_toolkit(build: Path) -> Path | None:
    """The machine's own, else the wheels that `tools/dev` installs."""
    homes = [Path(home)] if (home := os.environ.get("CUDA_HOME")) else []
    if ptxas := shutil.which("ptxas"):
        homes.append(Path(ptxas).resolve().parent.parent)
    homes += build.glob("venv/cuda/lib/python*/site-packages/nvidia/cu*")
    return next((home for home in homes if (home / "bin" / "ptxas").exists()), None)
