# RUN: %python "%s"
"""The benchmark's relayouts: their payloads, checks and figures."""

import shutil
import subprocess
import unittest
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark import BenchmarkError, report
from benchmark.cases import workload
from benchmark.compiler import Compiler
from benchmark.race import Timing, race
from benchmark.relayout import chains
from benchmark.relayout.cases import CASES, Case
from benchmark.relayout.operands import COPY, Operands
from benchmark.relayout.problems import (
    dynamic_tiles,
    permutation,
    result_side,
    source_side,
)
from benchmark.relayout.speed import Speed, measure_speed
from benchmark.relayout.traffic import Traffic, fewest_sectors
from benchmark.results import Results
from benchmark.scaling import Scaling

ROTA = Path(shutil.which("rota"))
WORKER = Path(shutil.which("rota-bench-worker"))
OPTIONS = Namespace(threads=[1], rounds=1, numpy=False)


def measure(problem):
    with TemporaryDirectory() as folder:
        compiler = Compiler(ROTA, ["-s", "none"], Path(folder))
        case = Case("small", problem, problem)
        (speed,) = measure_speed(case, compiler, WORKER, OPTIONS)
        return speed


class RaceTest(unittest.TestCase):
    def test_payloads_agree_with_numpy_and_temporaries_show(self):
        for problem in (
            source_side(13, 11),
            result_side(7, 99, 9),
            dynamic_tiles(40, 70),
        ):
            self.assertTrue(measure(problem).allocates)
        transpose = permutation((3, 4, 5), (2, 0, 1), "i8", dynamic=True)
        self.assertFalse(measure(transpose).allocates)

    def test_a_wrong_result_is_never_timed(self):
        payload = permutation((4, 4, 4), (1, 2, 0)).payload
        with self.assertRaisesRegex(BenchmarkError, "Rota small is wrong on small"):
            measure(replace(permutation((4, 4, 4), (2, 0, 1)), payload=payload))

    def test_a_short_copy_is_never_timed(self):
        problem = permutation((70, 90), (1, 0))
        with closing(Operands(Case("small", problem, problem))) as operands:
            *words, size = operands.command(WORKER, COPY)
            operands.command = lambda *_: [*words, size - 1]
            with self.assertRaisesRegex(BenchmarkError, "Copy is wrong"):
                race(WORKER, [COPY], operands, threads=1, rounds=1)


class PayloadTest(unittest.TestCase):
    def test_the_workloads_are_timed_as_they_are(self):
        for name in "relayout_source", "relayout_result":
            self.assertEqual(CASES[name].timed.payload, workload(name).read_text())

    def test_a_long_chain_is_valid_wherever_it_ends(self):
        rounds = chains.SHIFTS, chains.SHUFFLES
        texts = [chains.write_chain(steps, n) for steps in rounds for n in range(12)]
        text = "// -----\n".join(texts).encode()
        subprocess.check_output(["rota-opt", "--split-input-file"], input=text)


class FiguresTest(unittest.TestCase):
    def test_the_fewest_sectors_leave_out_what_is_sliced_off(self):
        # A row is two sectors, and the slice keeps 12 of 16 rows.
        self.assertEqual(fewest_sectors(source_side(2, 8)), (24, 32))

    def test_growth_is_over_a_tenth_of_the_last_size(self):
        self.assertEqual(Scaling("", (10, 50, 100, 500), [1, 2, 3, 8]).growth, 4)

    def test_a_temporary_or_a_conflict_misses_the_goal(self):
        rota, copy = Timing("", [0.003]), Timing("", [0.0025])
        fast = Speed("a", "8xf32", 1, 1.5, False, rota, copy, None)
        lean = Traffic("a", "8xf32", 1, 1.25, 1, 4, 0)
        results = Results("cpu", 100, "bench")
        results.relayouts = [
            fast,
            replace(fast, allocates=True),
            replace(fast, goal=1.1),
        ]
        results.traffics = [
            lean,
            replace(lean, bank_conflicts=1),
            replace(lean, written=2),
        ]
        lines = report.to_markdown(results).splitlines()
        verdicts = [line.split()[-2] for line in lines if line.startswith("| a ")]
        self.assertEqual(verdicts, ["yes", "no", "no"] * 2)


unittest.main()
