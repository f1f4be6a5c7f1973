# RUN: %python "%s"
"""The benchmark's shapes, statistics and report, on made-up timings."""

import json
import statistics
import unittest

from benchmark import cases, goals, hook, report
from benchmark.large import Growth
from benchmark.race import Timing
from benchmark.results import Results, Row
from benchmark.shapes import Shape, draw_shapes
from benchmark.usage import Usage


def sides(shapes):
    return [side for shape in shapes for side in shape]


def make_row(rota, *peers):
    timings = {f"peer{i}": Timing("", [seconds]) for i, seconds in enumerate(peers)}
    return Row(
        cases.STATIC, "case", Shape(1000, 1000, 500), 2, Timing("", [rota]), timings
    )


class ShapesTest(unittest.TestCase):
    def test_the_seed_decides_the_draw(self):
        self.assertEqual(draw_shapes(20, 1), draw_shapes(20, 1))
        self.assertNotEqual(draw_shapes(20, 1), draw_shapes(20, 2))

    def test_sides_fill_their_range(self):
        for log_uniform, middle in ((False, 1266), (True, 283)):
            drawn = sides(draw_shapes(10000, 0, log_uniform=log_uniform))
            self.assertGreaterEqual(min(drawn), 32)
            self.assertLessEqual(max(drawn), 2500)
            self.assertAlmostEqual(statistics.median(drawn) / middle, 1, delta=0.05)

    def test_parsing(self):
        self.assertEqual(Shape.parse("3x4x5"), Shape(m=3, n=4, k=5))
        for text in ("3x4", "3x0x5", "3x-4x5", "axbxc"):
            with self.assertRaisesRegex(ValueError, "is not MxNxK"):
                Shape.parse(text)

    def test_workloads_have_the_sizes_that_they_are_timed_at(self):
        for name, (m, n, k) in cases.STATIC_WORKLOADS.items():
            signature = f"@{name}(%lhs: tensor<{m}x{k}xf32>, %rhs: tensor<{k}x{n}xf32>)"
            self.assertIn(signature, cases.workload(name).read_text())


class FiguresTest(unittest.TestCase):
    def test_an_outlier_moves_neither_median_nor_spread(self):
        timing = Timing("", [9, 10, 11, 10, 500])
        self.assertEqual((timing.median, timing.spread), (10, 0.1))

    def test_a_slowdown_in_mid_race_does_not_move_the_ratio(self):
        # The machine halves its speed between the two turns of the second round.
        self.assertEqual(Timing("", [3, 6, 6]).relative_to(Timing("", [1, 1, 2])), 3)

    def test_the_ratio_is_against_the_best_peer(self):
        self.assertEqual(make_row(2, 3, 1, 5).ratio, 0.5)

    def test_a_goal_needs_both_the_average_and_the_least(self):
        self.assertTrue(goals.FIXED_SHAPES.is_met([0.96, 1.1]))
        self.assertFalse(goals.FIXED_SHAPES.is_met([0.94, 1.5]))
        self.assertFalse(goals.FIXED_SHAPES.is_met([0.99, 0.99]))
        self.assertTrue(goals.ANY_SHAPE.is_met([0.99, 0.99]))

    def test_both_reports_summarise_the_rows(self):
        results = Results(
            "cpu", 100, "bench", [make_row(0.01, 0.04), make_row(0.04, 0.02)]
        )
        markdown = " ".join(report.to_markdown(results).split())
        self.assertIn("| 1000x1000x500 | 100.0 | 50% | 25.0 | 0.0% | 4.000 |", markdown)
        self.assertIn(
            "| geometric mean 1.414 | 0.500 | 1.0, none under 0.95 | no |", markdown
        )
        (summary,) = json.loads(report.to_json(results))["summaries"]
        self.assertEqual((summary["least"], summary["met"]), (0.5, False))


class CostsTest(unittest.TestCase):
    def test_calls_add_up_over_callers_and_levels_of_recursion(self):
        profile = (
            "fn=main\n0 5\ncfn=step(int)\ncalls=1 0\n0 100\n"
            "fn=step(int)\n0 40\ncfn=step(int)'2\ncalls=3 0\n+2 60\n"
        )
        self.assertEqual(hook.count_calls(profile), {"step": 160})

    def test_the_report_has_the_shares_and_the_growth(self):
        results = Results("cpu", 100, "bench")
        results.hook_costs = [hook.HookCost("mm", 110_000_000, 10_000_000)]
        results.growths = [Growth("many", "run", Usage(2, 50), Usage(23, 400))]
        markdown = " ".join(report.to_markdown(results).split())
        self.assertIn("| mm | 110.0 | 10.0 | 10.0% | under 5% | no |", markdown)
        self.assertIn("| many | run | 2.0 | 23.0 | 11.5 | 50 | 400 |", markdown)


unittest.main()
