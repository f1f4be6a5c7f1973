# RUN: %python "%s"
"""The line that closes a test run, and the exit status that goes with it."""

import io
import json
import tempfile
import unittest
from contextlib import redirect_stdout
from pathlib import Path

from checks import summary


def summarize(*codes):
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as out:
        results = Path(folder, "results.json")
        if codes:
            results.write_text(json.dumps({"tests": [{"code": c} for c in codes]}))
        status = summary.main(results)
    return out.getvalue().strip(), status


class SummaryTest(unittest.TestCase):
    def test_expected_failures_pass_and_filtered_tests_do_not_count(self):
        self.assertEqual(
            summarize("PASS", "XFAIL", "EXCLUDED"), ("2 passed, 0 failed", 0)
        )

    def test_every_other_outcome_fails(self):
        outcome = summarize("PASS", "FAIL", "XPASS", "TIMEOUT", "UNRESOLVED")
        self.assertEqual(outcome, ("1 passed, 4 failed", 1))

    def test_a_run_of_nothing_fails(self):
        self.assertEqual(summarize(), ("0 passed, 0 failed", 1))
        self.assertEqual(summarize("UNSUPPORTED"), ("0 passed, 0 failed, 1 skipped", 1))


unittest.main()
