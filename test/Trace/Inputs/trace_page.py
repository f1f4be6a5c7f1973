"""What the tests of the trace's page share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

INPUTS = Path(__file__).parent
PAYLOAD = INPUTS / "payload.mlir"
SCHEDULE = """!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    STEPS
    transform.yield
  }
}
"""


class PageTest(unittest.TestCase):
    """Starts one browser for all of its tests."""

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.folder / "trace.html"

    def write_schedule(self, *steps, name="steps.mlir"):
        """The steps begin on line 5, after a match of the matmul."""
        path = self.folder / name
        path.write_bytes(os.fsencode(SCHEDULE.replace("STEPS", "\n    ".join(steps))))
        return path

    def trace(self, *arguments, status=0):
        """Runs `rota trace`, opens its page, and returns what it printed."""
        run = subprocess.run(
            ["rota", "trace", *arguments, "-o", self.page],
            cwd=self.folder,
            capture_output=True,
            errors="replace",
        )
        self.assertEqual(run.returncode, status, run.stderr)
        self.browser.open(self.page)
        return run.stderr

    def assert_shows(self, selector, pattern):
        self.assertRegex(self.browser.text(selector), pattern)

    def assert_selected(self, op, line):
        """All three panes agree on the step."""
        self.assert_shows("#heading", rf"transform\.{op} .*:{line}\b")
        self.assert_shows("#steps [aria-selected=true] .op", f"^{op}$")
        self.assert_shows("#source [aria-current]", f"^{line} ")
