"""The processor that the benchmark runs on."""

import os
import platform
import re
from pathlib import Path

from benchmark import BenchmarkError


def describe_processor() -> str:
    info = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(.+?)\s*: (.*)$", info, re.MULTILINE))
    if "model name" not in fields or "cpu family" not in fields:
        return platform.machine()
    return "{model name} (family {cpu family}, model {model})".format_map(fields)


def choose_cpus(count: int) -> list[int]:
    """One available CPU on each of `count` cores, so that none share FMA units."""
    by_core = {_siblings(cpu): cpu for cpu in sorted(os.sched_getaffinity(0))}
    if len(by_core) < count:
        raise BenchmarkError(
            f"cannot run {count} threads on {len(by_core)} cores; choose --threads"
        )
    # The first core tends to take the interrupts.
    return list(by_core.values())[::-1][:count]


def _siblings(cpu: int) -> str:
    path = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
    return path.read_text() if path.exists() else str(cpu)
