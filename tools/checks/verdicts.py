"""Remembers which units passed clang-tidy, by their content."""

import hashlib
import os
from pathlib import Path

from checks.units import Unit


def default_folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "rota" / "clang-tidy"


def fingerprint(unit: Unit, tool_version: str) -> str:
    """Covers all that a verdict depends on, but not where the checkout is."""
    configs = {
        folder / ".clang-tidy"
        for path in unit.inputs
        for folder in path.parents
        if folder.is_relative_to(unit.root)
    }
    parts = [tool_version.encode(), *map(str.encode, unit.flags)]
    for path in sorted(unit.inputs | set(filter(Path.is_file, configs))):
        parts += [bytes(path), path.read_bytes()]

    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.replace(bytes(unit.root), b"<root>") + b"\0")
    return digest.hexdigest()


class Verdicts:
    """Holds passes only, so that a failure is always shown afresh."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def has_passed(self, key: str) -> bool:
        return (self._folder / key).exists()

    def record_pass(self, key: str) -> None:
        (self._folder / key).touch()
