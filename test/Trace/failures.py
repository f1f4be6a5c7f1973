"""However a schedule fails, there is a page, which opens at the failing step."""

# REQUIRES: chromium
# RUN: %python %s

import subprocess
import unittest

from trace_page import PAYLOAD, PageTest

TILE = (
    "%tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [8]"
    " : (!op) -> (!op, !op)"
)


class FailureTest(PageTest):
    def assert_fails(self, step, op, reason, *options):
        printed = self.trace(
            PAYLOAD, "-s", self.write_schedule(TILE, step), *options, status=1
        )
        self.assertRegex(printed, reason)
        self.assertIn("wrote the steps up to the failure", printed)
        self.assert_shows("#verdict", "^failed at step")
        self.assert_selected(op, 6)
        self.assert_shows(".message[data-tone=bad]", reason)
        self.assert_shows("#diff", "scf.for")

    def test_a_refusal(self):
        step = 'transform.rota.require "1 > 2"'
        self.assert_fails(step, "rota.require", "1 > 2")

    def test_a_definite_failure(self):
        step = 'transform.rota.require "nobody"'
        self.assert_fails(step, "rota.require", "unknown name 'nobody'")

    def test_a_consumed_handle_is_rejected_before_its_step(self):
        step = 'transform.annotate %matmul "late" : !op'
        self.assert_fails(step, "annotate", "handle invalidated")

    def test_a_result_is_rejected_after_its_step(self):
        step = 'transform.cast %loop : !op to !transform.op<"scf.forall">'
        self.assert_fails(step, "cast", "incompatible payload operation name")

    def test_a_step_that_leaves_invalid_ir(self):
        step = 'transform.annotate %loop "gpu.container_module" : !op'
        self.assert_fails(step, "annotate", "invalid")
        self.assert_shows(".line.added", "gpu.container_module")

    def test_a_crash(self):
        step = (
            "%sizes:3 = transform.structured.multitile_sizes %tile"
            " {dimension = 0, target_size = 0} : (!op) -> !transform.param<i64>"
        )
        self.assert_fails(step, "structured.multitile_sizes", "crashed", "--unchecked")
        self.assert_shows(".line.marked", "%tile.*linalg.matmul")

    def test_a_limit(self):
        step = 'transform.annotate %loop "more" : !op'
        self.assert_fails(step, "annotate", "--max-steps", "--max-steps=3")

    def test_a_schedule_that_does_not_load_has_no_page(self):
        self.page.write_text("old")
        command = ["rota", "trace", PAYLOAD, "-s", self.write_schedule("nonsense")]
        run = subprocess.run([*command, "-o", self.page], capture_output=True)
        self.assertEqual((run.returncode, self.page.read_text()), (1, "old"))


unittest.main()
