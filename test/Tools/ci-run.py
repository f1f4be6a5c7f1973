# RUN: %python "%s" %{root}
"""How .ci/run reports each stage's failure, with a mock for tools/dev."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(sys.argv.pop())


def run_ci(test_line, test_status, lint_status):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / ".ci", Path(folder, ".ci"))
        dev = Path(folder, "tools/dev")
        dev.parent.mkdir()
        dev.write_text(
            f'#!/bin/sh\n[ "$1" = lint ] && echo linted && exit {lint_status}\n'
            f"echo '{test_line}'; exit {test_status}\n"
        )
        dev.chmod(0o755)
        result = subprocess.run(
            [Path(folder, ".ci/run")], capture_output=True, text=True
        )
    return result.stdout.splitlines()[-1], result.returncode


class CiTest(unittest.TestCase):
    def test_the_tests_count_comes_last(self):
        line = "7 passed, 0 failed, 2 skipped"
        self.assertEqual(run_ci(line, 0, 0), (line, 0))

    def test_failed_tests_fail(self):
        self.assertEqual(run_ci("5 passed, 2 failed", 1, 0), ("5 passed, 2 failed", 1))

    def test_failed_lint_fails(self):
        self.assertEqual(run_ci("7 passed, 0 failed", 0, 1), ("7 passed, 1 failed", 1))

    def test_a_broken_build_fails(self):
        self.assertEqual(run_ci("build stopped", 1, 0), ("0 passed, 1 failed", 1))


unittest.main()
