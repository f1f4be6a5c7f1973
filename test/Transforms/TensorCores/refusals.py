# RUN: %python %s
"""Each refusal of the tensor-core ops, as one edit of a schedule that works."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

WORKS = """
!a = tensor<256x128xf16>
!b = tensor<128x512xf16>
!c = tensor<256x512xf32>
module attributes {rota.target = #rota.target<"sm_90a">} {
func.func @f(%a: !a, %b: !b, %c: !c, %table: tensor<9xf32>, %i: index) -> !c {
  %product = linalg.matmul ins(%a, %b : !a, !b) outs(%c : !c) -> !c
  %0 = linalg.map ins(%product : !c) outs(%c : !c) (%x: f32, %old: f32) {
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }
  return %0 : !c
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    // PREPARE
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [128, 64] : (!op) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [2] sizes [64] {alone} : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [2, 1] {wgmma} : (!op) -> !op
    %clusters = transform.rota.form_clusters %blocks dimension 0 size 2 : (!op) -> !op
    %flat = transform.rota.order_in_groups %clusters rows 2 : (!op) -> !op
    %launch = transform.rota.launch_foralls %flat : (!op) -> !op
    transform.rota.persist_blocks %launch blocks 4 : !op
    transform.rota.store_with_tma %launch buffers 2 : !op
    transform.rota.pipeline_tma %launch stages 3 : !op
    transform.yield
  }
}
}
""".replace("!op", "!transform.any_op")
OP = "!transform.any_op"
TMA = "pipeline_tma %launch stages 3"
STORE = "transform.rota.store_with_tma %launch buffers 2"
WARPS = (" {wgmma}", "")
NO_CLUSTERS = (
    "form_clusters %blocks dimension 0 size 2",
    "order_in_groups %blocks rows 1",
)


def prepare(step):
    return "// PREPARE", f"%x, %y = transform.rota.{step} : ({OP}) -> ({OP}, {OP})"


CASES = [
    ("the target is a CPU", ("sm_90a", "x86-64"), WARPS),
    ("use tensor cores: the target is not sm_90a", ("sm_90a", "sm_90")),
    ("a block has 1 to 8 teams", ("[2, 1]", "[4, 4]")),
    ("a block has 1 to 8 teams", ("[2, 1]", "[0, 1]")),
    ("expected one scf.forall", ("fragments %grid", "fragments %sum")),
    ("do not multiply these types", ("xf16", "xf64")),
    ("would round a factor", ("xf16", "xf32")),
    (
        "last dimension is not the sum's",
        ("xf16", "xf32"),
        ("{wgmma}", "{wgmma, may_round}"),
    ),
    ("rows of input 1 are no known multiple", ("512", "513")),
    (
        "may trap on the padding",
        ("arith.negf %x : f32", "tensor.extract %table[%i] : tensor<9xf32>"),
    ),
    (
        "no small constant bound",
        ("<256x", "<?x"),
        ("loops [0, 1] sizes [128, 64]", "loops [1] sizes [64]"),
    ),
    ("elements of one tile", ("[128, 64]", "[128, 512]"), ("[2, 1]", "[1, 1]")),
    ("at most 256 columns", ("[128, 64]", "[64, 384]"), ("[2, 1]", "[1, 1]")),
    ("a tile of the result does not fill", ("[128, 64]", "[96, 64]")),
    ("a step of the sum does not fill", ("sizes [64]", "sizes [24]")),
    ("starts at no multiple of 16 bytes", ("sizes [64]", "sizes [20]")),
    (
        "too long for one step",
        ("x128x", "x4096x"),
        ("<128x", "<4096x"),
        ("sizes [64]", "sizes [2048]"),
    ),
    ("no matmul with several rows", ("[128, 64]", "[1, 64]")),
    ("a cluster cannot have 16 blocks", ("size 2", "size 16")),
    ("the loop has no dimension -3", ("dimension 0", "dimension -3")),
    ("no known multiple of 4", ("size 2", "size 4")),
    (
        "no outermost loop over blocks",
        (
            "distribute_fragments %grid teams [2, 1] {wgmma}",
            "order_in_groups %grid rows 1",
        ),
    ),
    ("a band cannot have 0 rows", ("rows 2", "rows 0")),
    ("there cannot be 0 blocks", ("blocks 4", "blocks 0")),
    (
        "more than one dimension",
        NO_CLUSTERS,
        ("order_in_groups %blocks rows 1", 'filter %blocks "true"'),
        ("order_in_groups %clusters rows 2", 'filter %clusters "true"'),
    ),
    ("already uses shared memory", (TMA, "persist_blocks %launch blocks 2")),
    ("the target has no TMA", ("sm_90a", "sm_80"), WARPS, NO_CLUSTERS),
    ("there cannot be 9 buffers", ("buffers 2", "buffers 9")),
    ("stores no fragments", (TMA, "store_with_tma %launch buffers 1")),
    (
        "result's rows are no known multiple",
        ("512", "513"),
        ("{wgmma}", "{wgmma, may_copy}"),
    ),
    ("fetch with TMA: the target is not sm_90a", ("sm_90a", "sm_90"), WARPS),
    ("there cannot be 17 stages", ("stages 3", "stages 17")),
    ("bytes of shared memory", ("stages 3", "stages 12")),
    ("cannot be added to a block of 64", WARPS),
    ("no registers for 4 such blocks", ("stages 3", "stages 2 resident 4")),
    (
        "the launch fetches no tile",
        (STORE, "transform.rota.pipeline_copies %launch stages 2"),
    ),
    (
        "moves up to 256 lines",
        ("x128x", "x1024x"),
        ("<128x", "<1024x"),
        ("sizes [64]", "sizes [512]"),
    ),
    (
        "pipeline the copies: there cannot be 0 stages",
        (TMA, "pipeline_copies %launch stages 0"),
    ),
    (
        "pipeline the copies: a block would need",
        (TMA, "pipeline_copies %launch stages 12"),
    ),
    ("has no input 2", prepare("transpose_input %matmul operand 2")),
    ("a sum of 128 terms has no 3 equal parts", prepare("split_sum %matmul into 3")),
    ("with static sizes", ("<256x", "<?x"), prepare("split_sum %matmul into 2")),
]


def apply(text):
    return subprocess.run(
        ["rota", "apply", "-"], input=text, text=True, capture_output=True
    )


def test(case):
    reason, *edits = case
    text = WORKS
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    run = apply(text)
    assert run.returncode == 1 and reason in run.stderr, (reason, run.stderr[:600])


assert apply(WORKS).returncode == 0, apply(WORKS).stderr
with ThreadPoolExecutor(2) as pool:
    list(pool.map(test, CASES))
