"""Runs the example of every transform op, and each schedule in the manual, on a matmul."""

# RUN: %python %s %{root}

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
PAYLOAD = """
func.func @matmul(%a: tensor<45x20xf32>, %b: tensor<20x37xf32>) -> tensor<45x37xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<45x37xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<45x37xf32>) -> tensor<45x37xf32>
  %d = linalg.matmul ins(%a, %b : tensor<45x20xf32>, tensor<20x37xf32>) outs(%c : tensor<45x37xf32>) -> tensor<45x37xf32>
  return %d : tensor<45x37xf32>
}
"""
LAUNCH_PAYLOAD = """
func.func @negate(%x: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%i, %j, %k) in (%l = %c1, %m = %c1, %n = %c1) threads(%t, %u, %v) in (%p = %c32, %q = %c1, %r = %c1) {
    %old = memref.load %x[%t] : memref<32xf32>
    %new = arith.negf %old : f32
    memref.store %new, %x[%t] : memref<32xf32>
    gpu.terminator
  }
  return
}
"""
ATTENTION_PAYLOAD = """
!q = tensor<21x8xf32>
!s = tensor<21x21xf32>
func.func @attention(%scores: !s, %values: !q) -> !q {
  %zero = arith.constant 0.0 : f32
  %weights = linalg.softmax dimension(1) ins(%scores : !s) outs(%scores : !s) -> !s
  %start = linalg.fill ins(%zero : f32) outs(%values : !q) -> !q
  %result = linalg.matmul ins(%weights, %values : !s, !q) outs(%start : !q) -> !q
  return %result : !q
}
"""
INTEGER_PAYLOAD = (
    PAYLOAD.replace("45x37xf32", "45x37xi32")
    .replace("xf32", "xi8")
    .replace("0.0", "0")
    .replace("f32", "i32")
)
HALF_PAYLOAD = (
    PAYLOAD.replace("45x20xf32", "256x96xf16")
    .replace("20x37xf32", "96x128xf16")
    .replace("45x37", "256x128")
)
# An example that has one of these words needs another payload.
PAYLOADS = {
    "distribute_fragments": HALF_PAYLOAD,
    '"gpu.launch"': LAUNCH_PAYLOAD,
    '"linalg.softmax"': ATTENTION_PAYLOAD,
    "op.attention": ATTENTION_PAYLOAD,
    "op.word_terms": INTEGER_PAYLOAD,
}
SCHEDULE = """
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    EXAMPLE
    transform.yield
  }
}
"""


def find_examples(text):
    return re.findall(r"```mlir\n(.*?)```", text, re.DOTALL)


examples = []
for source in sorted((ROOT / "include/rota/TransformOps").glob("*Ops.td")):
    for definition in source.read_text().split("\ndef ")[1:]:
        found = find_examples(definition)
        assert found, f"{definition.split()[0]} has no example"
        examples += found
examples += find_examples((ROOT / "README.md").read_text())
for page in ("cpu", "cubins", "schedules", "tensor-cores"):
    examples += find_examples((ROOT / f"docs/{page}.md").read_text())
assert len(examples) > 20

for example in examples:
    schedule = (
        example if "named_sequence" in example else SCHEDULE.replace("EXAMPLE", example)
    )
    command = ["rota", "check", "-"]
    if target := re.search(r"// target: (\S+)", example):
        if not shutil.which("ptxas"):
            continue
        command = ["rota", "compile", "-", "-t", target[1], "-o", "/dev/null"]
    payload = next((PAYLOADS[word] for word in PAYLOADS if word in example), PAYLOAD)
    run = subprocess.run(
        command, input=payload + schedule, text=True, capture_output=True
    )
    assert run.returncode == 0 and not run.stderr, example + run.stderr
