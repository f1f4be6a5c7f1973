"""Reductions, softmax, attention and elementwise chains under `auto`."""

# RUN: env PYTHONPATH=%{root}/test/Inputs %python %s %t

import sys

from payloads import Function, compare

SOFTMAX = "(lambda x, axis: np.exp(x) / np.exp(x).sum(axis, keepdims=True))"
LOWEST = "0xFF800000"


def binary(name):
    return f"%r = arith.{name} %x0, %x1 : f32"


def reduction(name, formula, shape, combiner="addf", **options):
    loops, kept = formula.split("->")
    axes = tuple(i for i, loop in enumerate(loops) if loop not in kept)
    is_sum = combiner == "addf"
    f = Function(
        name,
        f"lambda a: a.astype('f8').{'sum' if is_sum else 'max'}({axes})",
        **options,
    )
    a = f.argument(shape)
    start = f.filled(
        [shape[loops.index(loop)] for loop in kept], number=None if is_sum else LOWEST
    )
    return f.returning(f.generic(formula, [a], start, binary(combiner)))


def long_sum():
    f = Function("long_sum", "lambda a: a.sum(dtype='i4')")
    a = f.argument([601, 503], "i32")
    return f.returning(
        f.generic("ij->", [a], f.filled([], "i32"), "%r = arith.addi %x0, %x1 : i32")
    )


def in_order():
    f = Function("in_order", "lambda a: a @ 0.5 ** np.arange(36, -1, -1)")
    a = f.argument([21, 37])
    body = "%h = arith.constant 0.5 : f32 %d = arith.mulf %x1, %h : f32 %r = arith.addf %d, %x0 : f32"
    return f.returning(f.generic("ij->i", [a], f.filled([21]), body))


def softmax(name, shape, axis, **options):
    f = Function(name, f"lambda a: {SOFTMAX}(a, {axis})", **options)
    a = f.argument(shape)
    return f.returning(f.op(f"softmax dimension({axis})", [a], f.empty(shape)))


def spell_softmax(f, x):
    shape = x[1]
    largest = f.generic(
        "bij->bi", [x], f.filled(shape[:2], number=LOWEST), binary("maximumf")
    )
    shifted = f.generic("bij,bi->bij", [x, largest], f.empty(shape), binary("subf"))
    powers = f.op("exp", [shifted], f.empty(shape))
    total = f.generic("bij->bi", [powers], f.filled(shape[:2]), binary("addf"))
    return f.generic("bij,bi->bij", [powers, total], f.empty(shape), binary("divf"))


def attention(name, queries, keys, *, masked=False, **options):
    scores = "q @ k.transpose(0, 2, 1)"
    if masked:
        # The last queries see none of the first keys.
        scores = f"np.where(np.arange({keys}) >= 3 * np.arange({queries})[:, None], {scores}, -np.inf)"
    f = Function(name, f"lambda q, k, v: {SOFTMAX}({scores}, 2) @ v", **options)
    q, k, v = (
        f.argument(shape) for shape in ([2, queries, 5], [2, keys, 5], [2, keys, 7])
    )
    product = "%p = arith.mulf %x0, %x1 : f32 %r = arith.addf %x2, %p : f32"
    x = f.generic("bid,bjd->bij", [q, k], f.filled([2, queries, keys]), product)
    if masked:
        body = f"""%i = linalg.index 1 : index %j = linalg.index 2 : index %n = arith.constant 3 : index
            %first = arith.muli %i, %n : index %sees = arith.cmpi sge, %j, %first : index
            %never = arith.constant {LOWEST} : f32 %r = arith.select %sees, %x0, %never : f32"""
        x = f.generic("bij->bij", [x], f.empty(x[1]), body)
    return f.returning(
        f.op("batch_matmul", [spell_softmax(f, x), v], f.filled([2, queries, 7]))
    )


def spelled_softmax():
    f = Function("spelled", f"lambda a: {SOFTMAX}(a, 2)")
    return f.returning(spell_softmax(f, f.argument([2, 5, 43])))


def chain(name, shape, **options):
    f = Function(name, "lambda a, b, c: np.tanh(a + b.T) * c", **options)
    a, b, c = f.argument(shape), f.argument(shape[::-1]), f.argument(shape[1:])
    total = f.generic("ij,ji->ij", [a, b], f.empty(shape), binary("addf"))
    bent = f.op("tanh", [total], f.empty(shape))
    return f.returning(f.generic("ij,j->ij", [bent, c], f.empty(shape), binary("mulf")))


rules = compare(
    [
        reduction("rows", "ij->i", [13, 147]),
        reduction("columns", "ij->j", [43, 147]),
        reduction("middle", "ijk->ik", [3, 11, 21], "maximumf"),
        reduction("outer", "ijk->j", [3, 11, 21], dynamic=True),
        reduction("no_terms", "ij->i", [13, 0], dynamic=True),
        reduction("everything", "ij->", [13, 21], "maxnumf"),
        long_sum(),
        in_order(),
        softmax("softmax", [9, 131], 1),
        softmax("softmax_across", [3, 11, 21], 1),
        softmax("softmax_open", [5, 37], 1, dynamic=True),
        spelled_softmax(),
        attention("attention", 70, 43),
        attention("attention_masked", 13, 43, masked=True),
        attention("attention_open", 19, 37, masked=True, dynamic=True)
        .replace("3 * np", "1 * np")
        .replace("constant 3 :", "constant 1 :"),
        chain("chain", [37, 141]),
        chain("chain_open", [37, 19], dynamic=True),
    ],
    sys.argv[1],
    *("-D", "attention.keys=8", "-D", "least_iterations=1", "-D", "block_terms=256"),
)
for name, taken in rules.items():
    script = {"attention": "attention", "chain": "elementwise"}.get(
        name.split("_")[0], "reduce"
    )
    assert taken == [f"cpu/{script}.rule"], (name, taken)
