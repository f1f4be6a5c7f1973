# REQUIRES: cuda
# RUN: env PYTHONPATH=%S/Inputs:%{root}/test/Inputs %python %s %{root}/transform-scripts/gpu/fma.mlir %t
"""Each variant of gpu/tensor-cores, on ragged shapes whose sums wrap the pipeline."""

import sys
from pathlib import Path

from contractions import CHIPS, check, product, rota, run_all

DIRECT, COPIES = "gpu/tensor-cores.rule", "gpu/tensor-cores.rule_with_copies"
RAGGED = {"m": 72, "n": 88, "k": 200}


def bias_and_gelu(f, total):
    body = """%b = arith.extf %x1 : f16 to f32 %x = arith.addf %x0, %b : f32
    %e = math.erf %x : f32 %y = math.fma %x, %e, %x : f32 %r = arith.truncf %y : f32 to f16"""
    bias = f.argument(total[1][1:], "f16")
    return f.generic("mn,n->mn", [total, bias], f.empty(total[1], "f16"), body)


def turned_with_indices(f, total):
    body = """%m = linalg.index 1 : index %i = arith.index_cast %m : index to i32
    %y = arith.sitofp %i : i32 to f32 %z = arith.addf %x0, %y : f32 %r = arith.mulf %z, %x1 : f32"""
    scale = f.argument(total[1])
    return f.generic("mn,mn->nm", [total, scale], f.empty(total[1][::-1]), body)


def to_bytes(f, total):
    body = "%r = arith.trunci %x0 : i32 to i8"
    return f.generic("mn->mn", [total], f.empty(total[1], "i8"), body)


ON_BOTH = [
    (product(**RAGGED), DIRECT),
    (product("km,nk->mn", "bf16 f32", given=True, **RAGGED), DIRECT),
    (product("mk,nk->mn", epilogue=bias_and_gelu, **RAGGED), DIRECT),
    (product(epilogue=turned_with_indices, **RAGGED), DIRECT),
    (product("mbk,kn->bmn", "f16 f16", b=2, m=20, n=40, k=136), DIRECT),
    (product("mk,nk->mn", "i8 i32", to_bytes, m=72, n=40, k=400), DIRECT),
    (product(types="i8 i32", m=70, n=33, k=275), COPIES),
    (product(m=37, n=51, k=131), COPIES),
    (product(types="f16 f16", dynamic=True, **RAGGED), COPIES, "--shape=9x0,0x24"),
    (
        product(epilogue=bias_and_gelu, dynamic=True, **RAGGED),
        COPIES,
        "--shape=72x136,136x40,40",
    ),
    (product(m=24, n=40, k=384, epilogue=bias_and_gelu), DIRECT, "split_k=2"),
    (product(types="f32 f32", m=72, n=40, k=100), "gpu/tf32.rule", "-s", "gpu/tf32"),
]
CASES = [(*case, "-t", chip, "stages=2") for case in ON_BOTH for chip in CHIPS]

LONG = product(m=200, n=72, k=328)
for chip, *knobs in [
    ("sm_80", "block_k=32", "stages=4", "teams_m=4", "teams_n=1", "persistent=1"),
    ("sm_86", "block_m=128", "block_n=128", "block_k=16", "stages=3", "group=1"),
    ("sm_120", "block_m=16", "block_n=32", "teams_m=1", "teams_n=1", "stages=1"),
    ("sm_90a", "block_m=128", "block_n=256", "cluster=2", "stages=3", "persistent=1"),
    ("sm_90a", "block_m=64", "cluster=4", "teams_n=2", "store_buffers=1", "stages=1"),
    ("sm_90a", "block_m=256", "block_n=32", "block_k=16", "store_buffers=0"),
    ("sm_90a", "tma=0", "stages=3"),
    ("sm_90a", "wgmma=0", "tma=1", "block_m=64", "cluster=2", "stages=2"),
]:
    CASES.append((LONG, DIRECT, "-t", chip, *knobs))
run_all(check, CASES)

# gpu/fma takes only large products, so its limit is lifted.
FOLDER = Path(sys.argv[2])
(FOLDER / "gpu").mkdir(parents=True, exist_ok=True)
(FOLDER / "gpu/fma.mlir").write_text(
    Path(sys.argv[1]).read_text().replace("150000000", "0")
)
run_all(
    check,
    [
        (payload, "gpu/fma.rule", "-t", "sm_80", "-I", str(FOLDER), *knobs)
        for payload, *knobs in [
            (product(types="f32 f32", m=70, n=91, k=75),),
            (
                product("km,nk->mn", "f32 f32", turned_with_indices, m=72, n=40, k=100),
                "fma_terms=32",
            ),
            (
                product("bkm,bkn->bmn", "f32 f32", b=2, m=72, n=40, k=44),
                "fma_terms=8",
                "fma_rows=128",
                "warp_columns=16",
            ),
        ]
    ],
)

# A body that does more than add products is left to the other rules.
NEGATED = (
    product(m=20, n=20, k=20)
    .replace("%p = ", "%q = ")
    .replace("%r = ", "%p = arith.negf %q : f32 %r = ")
)
check(NEGATED, "gpu/reduce.rule", "-t", "sm_80")

for chip in CHIPS:
    assert "mma" not in rota("apply", product(types="f32 f32", **RAGGED), "-t", chip)
    explanation = rota("apply", product(m=37, n=51, k=131), "-t", chip, "--explain")
    assert "a_row_bytes % 16 == 0" in explanation, explanation
