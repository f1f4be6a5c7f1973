"""Translation units: how each source is compiled, and which headers it reads."""

import json
import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from checks.toolkit import find_toolkit

INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
QUOTED_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    root: Path
    source: Path
    flags: tuple[str, ...]

    @cached_property
    def inputs(self) -> set[Path]:
        """The source, and the project's and generated headers that it reaches.

        Conditionals are ignored, so the set can only be too large.
        """
        folders = self._project_include_folders()
        found: set[Path] = set()
        pending = [self.source, *self._forced_includes()]
        while pending:
            path = pending.pop().resolve()
            if path in found or not path.is_file():
                continue
            found.add(path)
            for name in INCLUDE.findall(path.read_bytes()):
                pending += [f / name.decode() for f in (path.parent, *folders)]
        return found

    def _project_include_folders(self) -> list[Path]:
        folders = [flag[2:] for flag in self.flags if flag.startswith("-I")]
        folders += [b for a, b in pairwise(self.flags) if a in ("-I", "-isystem")]
        # Only the checkout is searched: upstream's headers change with the
        # version of clang-tidy, and there are thousands of them.
        homes = (self.root, (self.root / "build").resolve())
        return [f for f in map(Path, folders) if any(map(f.is_relative_to, homes))]

    def _forced_includes(self) -> list[Path]:
        flags = [flag for flag in self.flags if flag != "-Xclang"]
        return [Path(b) for a, b in pairwise(flags) if a == "-include"]


def read_compile_commands(root: Path) -> dict[Path, Unit]:
    """The units that CMake builds, by their source."""
    units = {}
    for entry in json.loads((root / "build/compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        words = shlex.split(entry["command"])
        # CMake's commands end in `-o OBJECT -c SOURCE`.
        units[source] = Unit(root, source, tuple(words[1 : words.index("-o")]))
    return units


def infer_unit(root: Path, source: Path) -> Unit | None:
    """The unit of a file that a test or a custom command compiles.

    A test's kernel headers exist only once it has run; until then there is none.
    """
    folders = [source.parent, root / "include"]
    standard = "gnu17" if source.suffix == ".c" else "c++20"
    flags = [f"-std={standard}", "-Wall", "-Wextra", f"-I{root / 'include'}"]
    if toolkit := find_toolkit(root / "build"):
        folders.append(toolkit / "include")
        flags += ["-isystem", str(toolkit / "include")]
    inputs = (folder.parent for folder in source.parents if folder.name == "Inputs")
    test_folder = next(inputs, source.parent)
    outputs = root / "build" / test_folder.relative_to(root) / "Output"

    for name in QUOTED_INCLUDE.findall(source.read_text()):
        if any((folder / name).is_file() for folder in folders):
            continue
        header = _closest(outputs.rglob(name), source)
        if header is None:
            return None
        flags += ["-isystem", str(header).removesuffix(name)]
    return Unit(root, source, tuple(flags))


def _closest(headers: Iterable[Path], test: Path) -> Path | None:
    """Prefers a header in the test's own temporary folder."""
    return min(headers, key=lambda h: (f"/{test.stem}." not in str(h), h), default=None)
