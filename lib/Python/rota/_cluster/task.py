"""What runs on a worker.

It is pickled by value, so that a scheduler needs no Rota, and a worker only the
program. So it must import nothing but the standard library.
"""

import fcntl
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


def _find_program() -> str | None:
    try:
        import rota

        return str(rota.PREFIX / "bin/rota")
    except (ImportError, AttributeError):
        return shutil.which("rota")


@contextmanager
def _lock(name: str, mode: int) -> Iterator[int]:
    """Holds among all workers of this host, whichever sweep they serve."""
    file = f"rota-{os.getuid()}-{socket.gethostname()}-{name.replace('/', '-')}.lock"
    flags = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW
    descriptor = os.open(Path(tempfile.gettempdir(), file), flags, 0o600)
    try:
        fcntl.flock(descriptor, mode)
        yield descriptor
    finally:
        os.close(descriptor)


def _find_gpu(index: int) -> str:
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return str(index)
    return "".join(visible.split(",")[index : index + 1]).strip()


def run(
    kit: bytes, job: bytes, resource: str | None, index: int
) -> tuple[int, str, str]:
    """Runs `rota work`, and returns its status, its reply and its log.

    `resource` and `index` name the device that it measures on, if any. A timing on a
    CPU has the host to itself, and one on a GPU has that GPU. A probe has no `job`.
    """
    program = _find_program()
    if program is None:
        return 1, "", "it has neither the Python package rota, nor rota on PATH"
    environment = dict(os.environ)
    # Dask sets this for its own sake, and it slows a kernel's allocations.
    environment.pop("MALLOC_TRIM_THRESHOLD_", None)
    gpu = _find_gpu(index)
    if resource == "GPU":
        environment["CUDA_VISIBLE_DEVICES"] = gpu

    with ExitStack() as stack:
        locks = []
        if job and resource == "GPU":
            locks.append(stack.enter_context(_lock(f"gpu-{gpu}", fcntl.LOCK_EX)))
        if job:
            mode = fcntl.LOCK_EX if resource == "CPU" else fcntl.LOCK_SH
            # Without a queue, builds that overlap would keep a timing out for ever.
            with _lock("queue", fcntl.LOCK_EX):
                locks.append(stack.enter_context(_lock("cpu", mode)))
        # If this worker is killed, the program keeps the locks until it has ended.
        done = subprocess.run(
            [program, "work"],
            input=kit + job,
            capture_output=True,
            env=environment,
            pass_fds=locks,
        )
    reply, log = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    return done.returncode, reply, log
