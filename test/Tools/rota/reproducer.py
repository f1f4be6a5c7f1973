"""A reproducer repeats its crash once the user's files are gone."""

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %{matmul}

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy

HELPER = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @divide(%payload: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload
      : (!transform.any_op) -> !transform.any_op
    transform.structured.multitile_sizes %op {dimension = 0, target_size = 0}
      : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}"""
SCHEDULE = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%p: !transform.any_op {transform.readonly}) {
    transform.tune.knob<"crashes"> options = [0, 1] -> !transform.param<i64>
    transform.rota.if "crashes" {
      transform.include @"sizes/helper.divide" failures(propagate) (%p)
        : (!transform.any_op) -> ()
    }
    transform.yield
  }
}"""
DIVIDE = """func.func @divide(%a: i32, %b: i32) -> i32 {
  %quotient = arith.divui %a, %b : i32
  %is_square = arith.cmpi eq, %quotient, %b : i32
  scf.if %is_square { llvm.intr.trap }
  return %quotient : i32
}"""

# A name that a shell must not take apart.
folder = Path("it's $(here)").absolute()
os.environ["TMPDIR"] = str(Path.cwd())


def reproduce(arguments, crash, stdin=""):
    """Returns the names of the files in the archive."""
    first = subprocess.run(
        ["rota", *arguments], input=stdin, text=True, capture_output=True
    )
    assert first.returncode == 1 and re.search(crash, first.stderr), first.stderr
    shutil.rmtree(folder)

    command = re.search("to run it: (.*)", first.stderr)[1]
    again = subprocess.run(["sh", "-c", command], text=True, capture_output=True)
    assert again.returncode == 1 and re.search(crash, again.stderr), again.stderr

    with tarfile.open(re.search("reproducer to (.*)", first.stderr)[1]) as archive:
        script = archive.extractfile(archive.getnames()[-1]).read()
        assert b"# Rota reproducer, version 1\n" in script
        return sorted({Path(name).name for name in archive.getnames()})


(folder / "sizes").mkdir(parents=True)
(folder / "sizes/helper.mlir").write_text(HELPER)
(folder / "private.mlir").write_text("// Not read, so not packed.")
(folder / "my $chedule's.mlir").write_text(SCHEDULE)
packed = reproduce(
    [
        "compile",
        "-",
        "-s",
        folder / "my $chedule's.mlir",
        "-I",
        f"{folder}/",
        "-D",
        "my $chedule's.crashes=1",
        "--unchecked",
        "-o",
        folder / "out.so",
    ],
    "helper.mlir:5:5: error: crashed",
    stdin=Path(sys.argv[1]).read_text(),
)
assert packed == ["helper.mlir", "my $chedule's.mlir", "reproduce.sh", "stdin"], packed

folder.mkdir()
(folder / "divide.mlir").write_text(DIVIDE)
numpy.save(folder / "a.npy", numpy.int32(49))
numpy.save(folder / "b.npy", numpy.int32(7))
packed = reproduce(
    [
        "run",
        folder / "divide.mlir",
        "-s",
        "none",
        "-i",
        folder / "a.npy",
        "-i",
        folder / "b.npy",
    ],
    "divide.mlir:1:1: .*crashed",
)
assert packed == ["a.npy", "b.npy", "divide.mlir", "reproduce.sh"], packed
