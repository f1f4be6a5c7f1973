"""Each refusal of the ops on structured ops names its reason, and changes nothing."""

# RUN: %python %s

import subprocess

PAYLOAD = """
!m = tensor<8x8xf32>
!i = tensor<8x8xi32>
#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>
#j = affine_map<(i, j) -> (j)>
#sum = affine_map<(i, j) -> (i + j)>
func.func @f(%m: !m, %v: tensor<8xf32>, %long: tensor<16xf32>, %buffer: memref<8x8xf32>, %n: index,
    %words: !i, %halves: tensor<8x8xi16>, %bytes: tensor<16xi8>, %taps: tensor<9xi8>, %sums: tensor<8xi32>, %x: f32) {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%m : !m) -> !m
  PAYLOAD
  return
}
"""
SCHEDULE = """
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.sequence %payload : !op failures(MODE) {
    ^bb0(%all: !op):
      %op = transform.structured.match attributes {op} in %all : (!op) -> !op
      %late = transform.structured.match attributes {late} in %all : (!op) -> !op
      transform.rota.STEP
    }
    transform.yield
  }
}
"""


def generic(maps, kinds, inputs, output, body):
    (names, types), (name, result) = inputs.split(" : "), output.split(" : ")
    elements = ", ".join(f"%e{i}: f32" for i in range(names.count("%") + 1))
    return f"""%r = linalg.generic {{op, indexing_maps = [{maps}], iterator_types = {kinds}}}
        ins({names} : {types}) outs({name} : {result}) {{ ^bb0({elements}): {body} linalg.yield %y : f32 }} -> {result}"""


def attention(scores="%m", dimension=1, start="%zeros", between=""):
    return f"""%w = linalg.softmax dimension({dimension}) ins({scores} : !m) outs(%m : !m) -> !m {between}
        %r = linalg.matmul {{op}} ins(%w, %m : !m, !m) outs({start} : !m) -> !m"""


ROWS, MAP = '["parallel", "reduction"]', '["parallel", "parallel"]'
V, ADD = "%v : tensor<8xf32>", "%y = arith.addf %e0, %e1 : f32"
MATMUL = "%r = linalg.matmul {op} ins(%m, %m : !m, !m) outs(%m : !m) -> !m"
LATE = MATMUL + " %size = arith.addi %n, %n {late} : index"
ON_BUFFERS = (
    "linalg.exp {op} ins(%buffer : memref<8x8xf32>) outs(%buffer : memref<8x8xf32>)"
)
SOFTMAX = "%r = linalg.softmax {op} dimension(1) ins(%m : !m) outs(%m : !m) -> !m"
WINDOW = generic(
    "#sum, #j, #i", ROWS, "%long, %v : tensor<16xf32>, tensor<8xf32>", V, ADD
)
BACKWARDS = generic(
    "affine_map<(i, j) -> (7 - i, j)>, #ij", MAP, "%m : !m", "%m : !m", ADD
)
OVERLAPPING = generic("#ij, #sum", MAP, "%m : !m", "%long : tensor<16xf32>", ADD)
IN_ORDER = generic("#ij, #i", ROWS, "%m : !m", V, "%y = arith.subf %e0, %e1 : f32")
LOOKUP = generic(
    "#ij, #ij",
    MAP,
    "%m : !m",
    "%m : !m",
    "%j = linalg.index 1 : index %y = tensor.extract %v[%j] : tensor<8xf32>",
)
ROW_SUMS = generic("#ij, #i", ROWS, "%m : !m", V, ADD)
HALVES = "%r = linalg.matmul {op} ins(%halves, %halves : tensor<8x8xi16>, tensor<8x8xi16>) outs(%words : !i) -> !i"
FILTER = "%r = linalg.conv_1d {op} ins(%bytes, %taps : tensor<16xi8>, tensor<9xi8>) outs(%sums : tensor<8xi32>) -> tensor<8xi32>"
LOADED = "%t = bufferization.to_tensor %buffer restrict : memref<8x8xf32> to !m"
WRITE = "linalg.fill ins(%x : f32) outs(%buffer : memref<8x8xf32>)"
PACKED = """%w = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
    %p = tensor.empty() : tensor<2x8x4xf32>
    %r = linalg.generic {op, iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
        affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k floordiv 4, j, k mod 4)>, affine_map<(i, j, k) -> (i, j)>]}
        ins(%w, %p : !m, tensor<2x8x4xf32>) outs(%zeros : !m) {
      ^bb0(%a: f32, %b: f32, %c: f32): %d = arith.mulf %a, %b : f32 %e = arith.addf %c, %d : f32 linalg.yield %e : f32 } -> !m"""

ONE, TWO, NONE = " : (!op) -> !op", " : (!op) -> (!op, !op)", " : (!op) -> ()"
TOGETHER, REGISTERS = "tile_together %op loops ", "tile_registers %op loops "
VERSIONS = "make_versions %op if %late : (!op, !op) -> (!op, !op)"
ROOT_OF_WEIGHTS = """%w = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
%0 = linalg.generic {indexing_maps = [#ij, #j, #i], iterator_types = ["parallel", "reduction"], op}
    ins(%w, %v : !m, tensor<8xf32>) outs(%v : tensor<8xf32>) {
^bb0(%weight: f32, %value: f32, %sum: f32):
  %root = math.sqrt %weight : f32
  %term = arith.mulf %root, %value : f32
  %next = arith.addf %sum, %term : f32
  linalg.yield %next : f32
} -> tensor<8xf32>"""
ONLINE = "online_softmax %op block 4" + ONE
NO_TENSORS = "expected a linalg op on tensors"
CASES = [
    (ON_BUFFERS, "cut_groups %op absorbing %late : (!op, !op) -> !op", NO_TENSORS),
    (
        f"rota.kernel(%m) : (!m) -> () {{ ^bb0(%in: !m): {MATMUL.replace('%m', '%in')} }}",
        "cut_groups %op absorbing %late : (!op, !op) -> !op",
        "already part of a kernel",
    ),
    (ON_BUFFERS, TOGETHER + "[0] sizes [2]" + TWO, NO_TENSORS),
    (MATMUL, TOGETHER + "[3] sizes [2]" + TWO, "the op has no loop 3"),
    (MATMUL, TOGETHER + "[1, 1] sizes [2, 2]" + TWO, "loop 1 is named twice"),
    (MATMUL, TOGETHER + "[0] sizes [0]" + TWO, "a size must be at least 1"),
    (MATMUL, TOGETHER + "[0] sizes [2] others of 3" + TWO, "no such operand"),
    (
        LATE,
        TOGETHER + "[0] sizes [%late] : (!op, !op) -> (!op, !op)",
        "a size is not computed before the op",
    ),
    (BACKWARDS, TOGETHER + "[0] sizes [2]" + TWO, "would be no slice"),
    (SOFTMAX, TOGETHER + "[1] sizes [2]" + TWO, "a softmax needs all of its dimension"),
    (
        MATMUL,
        "tile_together parallel %op loops [2] sizes [2]" + TWO,
        "would write the same elements",
    ),
    (LATE, VERSIONS, "the condition is not computed before the op"),
    (
        f"%size = arith.addi %n, %n {{late}} : index scf.forall (%i) in (2) {{ {MATMUL} }}",
        VERSIONS,
        "does not end by returning",
    ),
    (ON_BUFFERS, "absorb_moves %op" + ONE, NO_TENSORS),
    (
        "%r = linalg.copy {op} ins(%m : !m) outs(%m : !m) -> !m",
        "absorb_moves %op" + ONE,
        "the op is a move itself",
    ),
    (ON_BUFFERS, "merge_loops %op" + ONE, NO_TENSORS),
    (MATMUL, "pack_panels %op operand 2 loop 1 width 4" + TWO, "the op has no input 2"),
    (
        MATMUL,
        "pack_panels %op operand 1 loop 1 width 0" + TWO,
        "the width must be from 1",
    ),
    (
        MATMUL,
        "pack_panels %op operand 1 loop 0 width 4" + TWO,
        "with loop 0 among them",
    ),
    (WINDOW, "pack_panels %op operand 0 loop 0 width 4" + TWO, "are not whole loops"),
    (
        ROW_SUMS,
        "pack_panels %op operand 0 loop 1 width 4" + TWO,
        "no other operand gives the loop's size",
    ),
    (MATMUL, "widen_input %op operand 2" + TWO, "the op has no input 2"),
    (HALVES, "group_terms %op by 3" + TWO, "a word holds 2 or 4 terms"),
    (MATMUL, "group_terms %op by 2" + TWO, "fit in 16 signed bits"),
    (HALVES, "group_terms %op by 4" + TWO, "fit in a byte"),
    (FILTER, "group_terms %op by 4" + TWO, "a reduction is no dimension of an input"),
    (
        MATMUL,
        "expand_softmax %op : (!op) -> (!op, !op, !op, !op)",
        "expected linalg.softmax ops",
    ),
    (
        SOFTMAX.replace("%m", "%words").replace("!m", "!i"),
        "expand_softmax %op : (!op) -> (!op, !op, !op, !op)",
        "not floats of one type",
    ),
    (ROW_SUMS, "match_scores %op" + ONE, "no contraction"),
    (MATMUL, ONLINE, "no softmax beside the op"),
    (ROOT_OF_WEIGHTS, ONLINE, "the op is no contraction"),
    (
        attention(between="%other = linalg.exp ins(%w : !m) outs(%m : !m) -> !m"),
        ONLINE,
        "something else reads the softmax",
    ),
    (LOADED + attention("%t", between=WRITE), ONLINE, "may be written before the op"),
    (attention(dimension=0), ONLINE, "does not sum over just the softmax's dimension"),
    (attention(start="%m"), ONLINE, "does not start from zeros"),
    (attention(), "online_softmax %op block 0" + ONE, "at least one key"),
    (PACKED, "online_softmax %op block 6" + ONE, "would end inside an operand's panel"),
    (
        attention(),
        "online_softmax %op block 4 along 1" + ONE,
        "does not run across the softmax's rows",
    ),
    (
        OVERLAPPING,
        REGISTERS + "[1] sizes [4] vectors 1 lanes 4" + NONE,
        "not indexed by just the parallel loops",
    ),
    (MATMUL, REGISTERS + "[1] sizes [6] vectors 1 lanes 3" + NONE, "a power of two"),
    (
        MATMUL,
        REGISTERS + "[1] sizes [6] vectors 1 lanes 4" + NONE,
        "no positive multiple of 4",
    ),
    (
        MATMUL,
        REGISTERS + "[0, 1] sizes [600, 8] vectors 1 lanes 4" + NONE,
        "more than 1024 registers",
    ),
    (
        MATMUL,
        REGISTERS + "[0] sizes [2] vectors 1 lanes 4" + NONE,
        "the loop of the vectors has no size",
    ),
    (
        MATMUL,
        REGISTERS + "[1] sizes [4] vectors 1 lanes 4 prefetch [3] ahead 8" + NONE,
        "the op has no operand 3",
    ),
    (
        LOOKUP,
        REGISTERS + "[1] sizes [4] vectors 1 lanes 4" + NONE,
        "no form on vectors",
    ),
    (
        IN_ORDER,
        REGISTERS + "[1] sizes [4] vectors 1 lanes 4" + NONE,
        "must stay in order",
    ),
]


def apply(text, *options):
    return subprocess.run(
        ["rota", "apply", "-", *options], input=text, text=True, capture_output=True
    )


failures = []
for ops, step, reason in CASES:
    text = PAYLOAD.replace("PAYLOAD", ops) + SCHEDULE.replace("STEP", step)
    strict, lenient = (text.replace("MODE", mode) for mode in ("propagate", "suppress"))
    run = apply(strict)
    if (
        run.returncode != 1
        or reason not in run.stderr
        or apply(lenient).stdout != apply(lenient, "-s", "none").stdout
    ):
        failures.append(f"{reason}: {run.stderr}")
assert not failures, "\n".join(failures)
