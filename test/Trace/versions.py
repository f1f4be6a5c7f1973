"""Each version of the payload on the page is IR, and the last is the result."""

# REQUIRES: chromium
# RUN: %python %s %{workloads}

import subprocess
import sys
import unittest
from pathlib import Path

from trace_page import INPUTS, PAYLOAD, PageTest

WORKLOADS = Path(sys.argv.pop())
LIST_VERSIONS = """(() => {
  const {versions} = new Run(readPageData());
  return Array.from({length: versions.latest}, (_, index) =>
    versions.compare(index + 1, index + 1).map(({text}) => text).join("\\n"));
})()"""
SEPARATOR = "\n// -----\n"


def reprint(text):
    """Verifies each piece, and gives its values the usual names."""
    command = ["rota-opt", "--split-input-file"]
    return subprocess.check_output(command, input=text, text=True).split(SEPARATOR)


class VersionsTest(PageTest):
    def assert_faithful(self, *arguments):
        self.trace(*arguments)
        versions = self.browser.evaluate(LIST_VERSIONS)
        self.assertGreater(len(versions), 2)
        result = subprocess.check_output(["rota", "apply", *arguments], text=True)
        self.assertEqual(reprint(SEPARATOR.join(versions))[-1], reprint(result)[0])

    def test_alternatives(self):
        self.assert_faithful(PAYLOAD, "-s", INPUTS / "choices.mlir")

    def test_kernels_and_masks(self):
        self.assert_faithful(WORKLOADS / "matmul_ragged.mlir", "-t", "x86-64-v3")

    def test_gpu_code(self):
        self.assert_faithful(WORKLOADS / "softmax.mlir", "-t", "sm_80")

    def test_branches_and_llvm(self):
        self.assert_faithful(INPUTS / "control-flow.mlir", "-s", "finish")


unittest.main()
