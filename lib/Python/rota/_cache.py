"""Keeps compiled kernels on disk, for any number of processes at once.

An entry is a line with the format's version, a line with the SHA-256 of the rest,
a line of JSON, and the library. It appears by a rename, and one that is damaged is
compiled again. Where the folder cannot be written, nothing is kept.
"""

import fcntl
import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

_FORMAT = b"rota-kernel 1"
_MAX_BYTES = 1 << 30


@dataclass(frozen=True)
class Entry:
    library: bytes
    out: str
    log: str
    """What `rota compile --json` printed, to each stream."""


def _find_root() -> Path:
    if folder := os.environ.get("ROTA_CACHE_DIR"):
        return Path(folder)
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(caches, "rota")


def _get_checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).hexdigest().encode()


class KernelCache:
    def __init__(self) -> None:
        self._folder = _find_root() / "kernels"

    def read(self, key: str) -> Entry | None:
        path = self._folder / key
        try:
            version, checksum, body = path.read_bytes().split(b"\n", 2)
        except (OSError, ValueError):
            return None
        if version != _FORMAT or checksum != _get_checksum(body):
            return None
        # Pruning goes by the time of the last use.
        with suppress(OSError):
            os.utime(path)
        header, _, library = body.partition(b"\n")
        return Entry(library, **json.loads(header))

    @contextmanager
    def lock(self, key: str) -> Iterator[None]:
        """Only spares work: an entry is whole even where locks do not hold."""
        path = self._folder / f"{key}.lock"
        with ExitStack() as stack:
            with suppress(OSError):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                file = stack.enter_context(path.open("ab"))
                fcntl.flock(file, fcntl.LOCK_EX)
                # Closing would not unlock it, if a fork has inherited the file.
                stack.callback(fcntl.flock, file, fcntl.LOCK_UN)
            try:
                yield
            finally:
                with suppress(OSError):
                    path.unlink()

    def write(self, key: str, entry: Entry) -> None:
        header = json.dumps({"out": entry.out, "log": entry.log})
        body = header.encode() + b"\n" + entry.library
        with suppress(OSError):
            descriptor, name = tempfile.mkstemp(dir=self._folder, suffix=".part")
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.write(b"\n".join([_FORMAT, _get_checksum(body), body]))
                Path(name).replace(self._folder / key)
            finally:
                Path(name).unlink(missing_ok=True)
            self._prune()

    def _prune(self) -> None:
        files = []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                status = path.stat()
                files.append((status.st_mtime_ns, status.st_size, path))
        total = 0
        for _, size, path in sorted(files, reverse=True):
            total += size
            if total > _MAX_BYTES:
                path.unlink(missing_ok=True)
