# RUN: clang -shared -fPIC "%S/Inputs/matmuls.c" -o "%t.so"
# RUN: %python "%s" "%t.so"
"""The benchmark's workers, on kernels that are known to be right or wrong."""

import os
import shutil
import sys
import unittest
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from benchmark import BenchmarkError
from benchmark.contenders import Contender
from benchmark.operands import Operands
from benchmark.process import contender_environment
from benchmark.race import race
from benchmark.shapes import Shape

LIBRARY = Path(sys.argv.pop())
WORKER = Path(shutil.which("rota-bench-worker"))


def race_kernels(*names):
    contenders = [Contender(name, LIBRARY, f"rota_{name}") for name in names]
    with closing(Operands(Shape(40, 50, 60))) as operands:
        return race(WORKER, contenders, operands, threads=1, rounds=3)


class RaceTest(unittest.TestCase):
    def test_each_contender_is_timed_in_each_round(self):
        timings = race_kernels("right", "right_dynamic").values()
        self.assertEqual([len(timing.samples) for timing in timings], [3, 3])

    def test_a_wrong_result_is_never_timed(self):
        # The right kernel goes first, and must leave no answer behind.
        for name in ("drops_one_term", "skips_last_row"):
            with self.assertRaisesRegex(BenchmarkError, f"{name} is wrong on 40x50x60"):
                race_kernels("right", name)

    def test_a_failure_names_the_contender(self):
        for name in ("fails", "crashes", "absent"):
            with self.assertRaisesRegex(BenchmarkError, f"{name} ended with status"):
                race_kernels("right", name)

    def test_nothing_in_the_environment_holds_a_peer_back(self):
        limits = {
            "OPENBLAS_CORETYPE": "Prescott",
            "ONEDNN_MAX_CPU_ISA": "SSE41",
            "HOME": "/",
        }
        with patch.dict(os.environ, limits, clear=True):
            self.assertEqual(
                contender_environment(2), {"HOME": "/", "OMP_NUM_THREADS": "2"}
            )


unittest.main()
