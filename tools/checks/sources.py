"""Finds the project's files and tells their languages apart."""

import subprocess
from pathlib import Path


def list_files(root: Path) -> list[Path]:
    """Every file that git tracks or would track."""
    # Under sudo the checkout belongs to another user, which git would refuse.
    git = ["git", "-c", f"safe.directory={root}", "-C", str(root)]
    listing = subprocess.check_output(
        [*git, "ls-files", "-z", "--cached", "--others", "--exclude-standard"],
        text=True,
    )
    paths = {root / name for name in listing.split("\0")}
    return sorted(path for path in paths if path.is_file())


def is_c_family(path: Path) -> bool:
    return path.suffix in (".c", ".cpp", ".h")


def is_python(path: Path) -> bool:
    if path.suffix:
        return path.suffix in (".py", ".pyi")
    with path.open("rb") as script:
        first_line = script.readline()
    return first_line.startswith(b"#!") and b"python" in first_line
