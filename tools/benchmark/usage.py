"""What one `rota` command takes, with every process that it starts."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from benchmark import BenchmarkError
from benchmark.compiler import Compiler


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    # The peak of the largest process.
    megabytes: float


def measure_usage(
    compiler: Compiler, command: str, payload: Path, *options: str
) -> Usage:
    words = [str(compiler.rota), command, str(payload), *options, *compiler.options]
    # A first check must not find the references of an earlier benchmark.
    environment = os.environ | {"ROTA_CACHE_DIR": str(compiler.folder / "cache")}
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, env=environment) as rota:
        _, status, used = os.wait4(rota.pid, 0)
        rota.returncode = os.waitstatus_to_exitcode(status)
    if rota.returncode != 0:
        raise BenchmarkError(f"rota {command} failed on {payload.name}")
    return Usage(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
