"""NumPy as a contender. It answers as worker/Worker.cpp does.

Usage: python -m benchmark.relayout.numpy_worker CASE INPUT_FD RESULT_FD
"""

import sys

import numpy as np

from benchmark.memory import map_array
from benchmark.process import answer_turns, die_with_parent
from benchmark.relayout.cases import CASES


def main(name: str, input_descriptor: str, result_descriptor: str) -> None:
    die_with_parent()
    problem = CASES[name].timed
    values = map_array(int(input_descriptor), problem.shape, problem.dtype)
    result = map_array(int(result_descriptor), problem.result_shape, problem.dtype)
    problem.solve(values, result)
    answer_turns(f"NumPy {np.__version__}", lambda: problem.solve(values, result))


if __name__ == "__main__":
    main(*sys.argv[1:])
