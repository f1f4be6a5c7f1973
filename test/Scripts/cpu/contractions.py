"""Contractions of every form, under `auto`."""

# RUN: env PYTHONPATH=%{root}/test/Inputs %python %s %t

import sys

import numpy as np

from payloads import Function, compare, tensor


def contraction(
    name,
    formula,
    sizes,
    *,
    types=("f32",) * 3,
    casts=(),
    relu=False,
    dynamic=False,
    constant=False,
):
    shapes = [
        [sizes[loop] for loop in part] for part in formula.replace("->", ",").split(",")
    ]
    wide = types[2]
    is_float = wide[0] != "i"
    views = [
        f"{x}.view('u1')" if cast == "extui" else x
        for x, cast in zip("ab", casts or "  ", strict=True)
    ]
    numpy = f"np.einsum('{formula}', *(x.astype('{'f8' if is_float else 'i8'}') for x in ({', '.join(views)})))"
    if relu:
        numpy = f"np.maximum({numpy}, 0)"
    weights = np.arange(np.prod(shapes[1])).reshape(shapes[1]) % 13 / 8 - 0.75
    head = f"lambda a, b=np.array({weights.tolist()})" if constant else "lambda a, b"
    f = Function(name, f"{head}: {numpy}", dynamic=dynamic)
    a = f.argument(shapes[0], types[0])
    if constant:
        b = f.emit(
            f"arith.constant dense<{weights.tolist()}> : {tensor(shapes[1])}", shapes[1]
        )
    else:
        b = f.argument(shapes[1], types[1])
    body = "".join(
        f"%w{i} = arith.{cast} %x{i} : {types[i]} to {wide} "
        for i, cast in enumerate(casts)
    )
    x, kind = "w" if casts else "x", "f" if is_float else "i"
    body += f"%p = arith.mul{kind} %{x}0, %{x}1 : {wide} %r = arith.add{kind} %x2, %p : {wide}"
    c = f.generic(formula, [a, b], f.filled(shapes[2], wide), body)
    if relu:
        same = formula.split("->")[1]
        body = "%z = arith.constant 0.0 : f32 %r = arith.maximumf %x0, %z : f32"
        c = f.generic(f"{same}->{same}", [c], f.empty(shapes[2]), body)
    return f.returning(c)


def matmul(name, m, n, k, formula="mk,kn->mn", **options):
    return contraction(
        name, formula, {"m": m, "n": n, "k": k, "b": 3, "c": 2}, **options
    )


BYTES = ("i8", "i8", "i32")
GENERAL = [
    matmul("ragged", 37, 83, 29, relu=True),
    matmul("packed", 19, 150, 70, relu=True),
    matmul("turned_right", 37, 83, 35, "mk,nk->mn"),
    matmul("turned_left", 37, 19, 35, "km,kn->mn"),
    matmul("turned_result", 37, 19, 35, "mk,kn->nm"),
    matmul("batches", 11, 19, 7, "bcmk,bckn->bcmn"),
    matmul("shared_right", 11, 19, 7, "bmk,kn->bmn"),
    matmul("two_sums", 11, 19, 7, "mbk,kbn->mn"),
    matmul("weights", 13, 21, 5, "mk,nk->mn", constant=True, relu=True),
    matmul("weights_one_row", 1, 21, 5, constant=True),
    matmul("open", 23, 70, 37, "mk,nk->mn", dynamic=True, relu=True),
    matmul("open_few_rows", 3, 70, 37, dynamic=True),
    matmul("f64", 13, 21, 9, types=("f64",) * 3),
    matmul("f16", 13, 21, 9, types=("f16", "f16", "f32"), casts=("extf",) * 2),
    matmul(
        "bf16",
        13,
        21,
        19,
        "mk,nk->mn",
        types=("bf16", "bf16", "f32"),
        casts=("extf",) * 2,
    ),
    matmul("i8", 13, 37, 71, types=BYTES, casts=("extsi", "extsi")),
    matmul(
        "i8_unsigned", 13, 21, 68, "mk,nk->mn", types=BYTES, casts=("extui", "extui")
    ),
    matmul("i8_mixed", 13, 21, 10, types=BYTES, casts=("extsi", "extui")),
    matmul("i8_open", 13, 21, 3, types=BYTES, casts=("extui", "extsi"), dynamic=True),
]
SKINNY = [
    matmul("matvec", 53, 0, 77, "mk,k->m", relu=True),
    matmul("vecmat", 0, 301, 41, "k,kn->n", relu=True),
    matmul("few_rows", 3, 301, 41),
    matmul("few_dots", 5, 53, 77, "mk,nk->mn"),
    matmul("few_columns", 53, 3, 77),
    matmul("few_columns_turned", 53, 3, 41, "km,kn->mn"),
    matmul("batched_dots", 5, 0, 77, "bmk,bk->bm", dynamic=True),
    matmul("i8_matvec", 9, 0, 77, "mk,k->m", types=BYTES, casts=("extsi", "extsi")),
]

assert set(map(tuple, compare(GENERAL, sys.argv[1]).values())) == {
    ("cpu/contraction.rule",)
}
assert set(map(tuple, compare(SKINNY, sys.argv[1]).values())) == {("cpu/skinny.rule",)}
# Threads, several blocks, a sum in parts, and a target without VNNI.
small_blocks = ["-D", "thread_products=1", "-D", "block_bytes=4096", "-t", "x86-64-v2"]
compare(
    [
        GENERAL[1],
        GENERAL[5],
        GENERAL[10],
        GENERAL[15],
        matmul("long", 11, 19, 400, relu=True),
    ],
    sys.argv[1],
    *small_blocks,
)
