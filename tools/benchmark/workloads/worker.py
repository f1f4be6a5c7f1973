"""A framework as a contender. It answers as worker/Worker.cpp does.

Usage: python -m benchmark.workloads.worker SETUP NAME PAYLOAD FD...
"""

import ctypes
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

from benchmark.memory import map_array
from benchmark.process import answer_turns, die_with_parent
from benchmark.workloads.peers import SETUPS
from benchmark.workloads.problems import Problem

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4


def keep_freed_memory() -> None:
    """As the allocators that PyTorch advises do, so that no call faults pages in."""
    libc = ctypes.CDLL(None)
    libc.mallopt(M_MMAP_MAX, 0)
    libc.mallopt(M_TRIM_THRESHOLD, -1)


def main(setup: str, name: str, payload: str, *descriptors: str) -> None:
    die_with_parent()
    keep_freed_memory()
    problem = Problem(name, Path(payload))
    *inputs, result = (
        map_array(int(descriptor), shape, np.dtype(dtype))
        for descriptor, (shape, dtype) in zip(descriptors, problem.tensors, strict=True)
    )
    with redirect_stdout(sys.stderr):
        call = SETUPS[setup](problem, inputs, result)
        call.run()

    def publish(output: object) -> None:
        if output is not None:
            result[...] = np.asarray(output)

    answer_turns(call.description, call.run, publish)


if __name__ == "__main__":
    main(*sys.argv[1:])
