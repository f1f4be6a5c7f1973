"""A contender's own process, which runs only during its turn."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from benchmark import BenchmarkError

# Variables that would hold a library back, or place its threads for it.
TUNING_PREFIXES = ("OPENBLAS_", "GOTO", "DNNL_", "ONEDNN_", "OMP_", "GOMP_", "KMP_")
PR_SET_PDEATHSIG = 1


def contender_environment(threads: int) -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if not k.startswith(TUNING_PREFIXES)}
    return kept | {"OMP_NUM_THREADS": str(threads)}


def die_with_parent() -> None:
    """A worker that is stopped would never notice that its input has closed."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL))


def answer_turns(
    description: str,
    call: Callable[[], object],
    publish: Callable[[object], None] = lambda _: None,
) -> None:
    """A worker's side. `publish` gets the first batch's result, outside the timing."""
    print(description, flush=True)
    batches = (int(word) for line in sys.stdin for word in line.split())
    for index, calls in enumerate(batches):
        start = time.perf_counter()
        for _ in range(calls - 1):
            call()
        result = call()
        seconds = time.perf_counter() - start
        if index == 0:
            publish(result)
        del result
        print(seconds / calls, flush=True)


class Worker:
    """Between turns the process is stopped, since idle threads spin."""

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        cpus: Sequence[int],
        descriptors: Sequence[int] = (),
        *,
        is_pinned: bool = True,
    ) -> None:
        self._name = name
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=contender_environment(len(cpus)),
            pass_fds=descriptors,
            preexec_fn=lambda: os.sched_setaffinity(0, cpus),
        )
        # The description follows the first call, so every thread now exists.
        self.description = self._read_line()
        self._stop()
        if is_pinned:
            self._pin_threads(cpus)

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def time(self, *batches: int) -> list[float]:
        """Takes a turn. Returns the seconds per call in each batch of calls."""
        self._process.send_signal(signal.SIGCONT)
        print(*batches, file=self._process.stdin, flush=True)
        seconds = [float(self._read_line()) for _ in batches]
        self._stop()
        return seconds

    def _stop(self) -> None:
        self._process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self._process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)

    def _pin_threads(self, cpus: Sequence[int]) -> None:
        """The calling thread gets the first CPU, and its team the others."""
        main = self._process.pid
        tasks = {int(task.name) for task in Path(f"/proc/{main}/task").iterdir()}
        os.sched_setaffinity(main, cpus[:1])
        for task, cpu in zip(sorted(tasks - {main}), cycle(cpus[1:] or cpus)):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(task, [cpu])

    def _read_line(self) -> str:
        assert self._process.stdout is not None
        line: str = self._process.stdout.readline()
        if not line:
            status = self._process.wait()
            raise BenchmarkError(f"{self._name} ended with status {status}")
        return line.strip()
