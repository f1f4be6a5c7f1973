"""NumPy as a contender. It answers as worker/Worker.cpp does.

Usage: python -m benchmark.relayout.numpy_worker CASE INPUT_FD RESULT_FD
"""

import sys
import time

import numpy as np

from benchmark.memory import map_array
from benchmark.process import die_with_parent
from benchmark.relayout.cases import CASES


def main(name: str, input_descriptor: str, result_descriptor: str) -> None:
    die_with_parent()
    problem = CASES[name].timed
    values = map_array(int(input_descriptor), problem.shape, problem.dtype)
    result = map_array(int(result_descriptor), problem.result_shape, problem.dtype)
    problem.solve(values, result)
    print(f"NumPy {np.__version__}", flush=True)
    for line in sys.stdin:
        for calls in map(int, line.split()):
            start = time.perf_counter()
            for _ in range(calls):
                problem.solve(values, result)
            print((time.perf_counter() - start) / calls, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
