"""A hash of all that a compiled kernel depends on.

It errs on the side of too much: any script that could be included counts.
"""

import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rota._options import as_list
from rota._programs import PREFIX
from rota._request import Request
from rota._sources import Input, PathLike

_CPU_FIELDS = (
    "vendor_id",
    "cpu family",
    "model",
    "cache size",
    "flags",
    "Features",
    "CPU ",
)


@cache
def _describe_cpu() -> list[str]:
    """A cache in a home folder may be shared by unlike machines."""
    first_core = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    return [line for line in first_core.splitlines() if line.startswith(_CPU_FIELDS)]


def _stamp(path: PathLike) -> object:
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _hash_input(source: Input) -> object:
    if source.name is None:
        return hashlib.sha256(source.contents).digest()
    try:
        with Path(source.name).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return source.name
    return source.name, os.path.realpath(source.name), digest


def _stamp_scripts(folder: PathLike) -> Iterator[object]:
    yield os.path.isdir(folder)  # noqa: PTH112
    for parent, folders, files in os.walk(Path(folder).absolute()):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            if name.endswith(".mlir"):
                yield _stamp(Path(parent, name))


def _stamp_toolkit(home: PathLike | None) -> object:
    if home := home or os.environ.get("CUDA_HOME"):
        return _stamp(Path(home, "bin/ptxas"))
    if ptxas := shutil.which("ptxas"):
        return _stamp(ptxas)
    wheels = (Path(folder, "nvidia") for folder in sys.path)
    return [_stamp(p) for wheel in wheels for p in sorted(wheel.glob("*/bin/ptxas"))]


def fingerprint(request: Request) -> str:
    options = request.options
    folders = [
        *as_list(options.get("include")),
        PREFIX / "share/rota/transform-scripts",
    ]
    programs = [
        *sorted(PREFIX.glob("lib/libRota.so*")),
        *as_list(options.get("plugins")),
    ]
    facts = [
        request.flags,
        _hash_input(request.payload),
        request.schedule and _hash_input(request.schedule),
        [list(_stamp_scripts(folder)) for folder in folders],
        [_stamp(program) for program in programs],
        _stamp_toolkit(options.get("cuda_home")),
        _describe_cpu(),
        len(os.sched_getaffinity(0)),
        os.environ.get("OMP_NUM_THREADS"),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()
