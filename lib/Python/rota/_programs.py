"""Finds and runs the programs that come with the package."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from rota import _diagnostics
from rota._errors import Error, UsageError

_PACKAGE = Path(__file__).absolute().parent

PREFIX = _PACKAGE if (_PACKAGE / "bin").is_dir() else _PACKAGE.parents[3]
"""The folder with Rota's `bin`, `lib`, `include` and `share`."""

_WRONG_USAGE = 2
_CANNOT_LOAD = 127


def get_environment() -> dict[str, str]:
    """Has the programs use this Python's packages, such as NVIDIA's and Dask."""
    return {"ROTA_PYTHON": sys.executable, **os.environ}


@contextmanager
def start(
    program: str, arguments: Sequence[str], **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A process that has ended when the block is left."""
    command = [str(PREFIX / program), *arguments]
    try:
        process = subprocess.Popen(command, env=get_environment(), **options)
    except OSError as error:
        raise Error(f"cannot start {command[0]}: {error.strerror}") from error
    with process:
        try:
            yield process
        finally:
            # Unlike a kill, this lets it remove its temporary files.
            process.terminate()
            process.wait()


def raise_failure(status: int, log: str) -> NoReturn:
    message = log.rstrip() or f"rota ended with the status {status}"
    if status == _WRONG_USAGE:
        message = message.partition("\nTry '")[0]
        raise UsageError(message, _diagnostics.parse(message))
    if status == _CANNOT_LOAD:
        message += (
            "\nRota needs these Debian packages, or their like: libmlir-22 lld-22 "
            "libsqlite3-0 libyaml-cpp-dev"
        )
    raise Error(message, _diagnostics.parse(log))


@dataclass(frozen=True)
class Output:
    out: str
    log: str


def rename(log: str, names: Mapping[str, str]) -> str:
    for path, name in names.items():
        log = log.replace(path, name)
    return log


def run(
    program: str, arguments: Sequence[str], names: Mapping[str, str] | None = None
) -> Output:
    """Raises on failure. `names` replace the paths of temporary files."""
    pipe = subprocess.PIPE
    with start(
        program, arguments, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
    ) as process:
        out, log = (text.decode(errors="replace") for text in process.communicate())
    log = rename(log, names or {})
    if process.returncode != 0:
        raise_failure(process.returncode, log)
    return Output(out, log)


def launch() -> NoReturn:
    """What a wheel installs under each program's name."""
    program = PREFIX / "bin" / Path(sys.argv[0]).name
    # Python ignores these, and a program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execve(program, [str(program), *sys.argv[1:]], get_environment())
