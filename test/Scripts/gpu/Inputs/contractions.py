"""Payloads for tensor cores, and the commands that their tests share."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from payloads import Function

CHIPS = ("sm_80", "sm_90a")


def shape(indices, sizes):
    return [sizes[index] for index in indices]


def contract(f, formula, a, b, start):
    total, kind = start[2], "i" if a[2] == "i8" else "f"
    body, factors = "", "%x0, %x1"
    if a[2] != total:
        cast = "arith.extsi" if kind == "i" else "arith.extf"
        body = "".join(f"%y{i} = {cast} %x{i} : {a[2]} to {total} " for i in (0, 1))
        factors = "%y0, %y1"
    body += f"%p = arith.mul{kind} {factors} : {total} %r = arith.add{kind} %x2, %p : {total}"
    return f.generic(formula, [a, b], start, body)


def product(formula="mk,kn->mn", types="f16 f32", epilogue=None, **sizes):
    """`dynamic` hides the sizes, and `given` makes the sums start from an argument."""
    f = Function("f", None, dynamic=sizes.pop("dynamic", False))
    factor, total = types.split()
    left, right, out = formula.replace("->", ",").split(",")
    a, b = (f.argument(shape(x, sizes), factor) for x in (left, right))
    start = (f.argument if sizes.get("given") else f.filled)(shape(out, sizes), total)
    result = contract(f, formula, a, b, start)
    return f.returning(epilogue(f, result) if epilogue else result)


def attention(
    heads, queries, keys, head, element="f16", *, is_causal=False, dynamic=False
):
    f = Function("f", None, dynamic=dynamic)
    q, k, v = (f.argument([heads, n, head], element) for n in (queries, keys, keys))
    square = [heads, queries, keys]
    scores = contract(f, "hqd,hkd->hqk", q, k, f.filled(square))
    mask = """%q = linalg.index 1 : index %k = linalg.index 2 : index
    %sees = arith.cmpi sle, %k, %q : index %none = arith.constant 0xFF800000 : f32
    %r = arith.select %sees, %x0, %none : f32"""
    scale = "%c = arith.constant 0.3 : f32 %r = arith.mulf %x0, %c : f32"
    scores = f.generic(
        "hqk->hqk", [scores], f.empty(square), mask if is_causal else scale
    )
    weights = f.op("softmax dimension(2)", [scores], f.empty(square))
    rounding = f"%r = arith.truncf %x0 : f32 to {element}"
    weights = f.generic("hqk->hqk", [weights], f.empty(square, element), rounding)
    total = contract(f, "hqk,hkd->hqd", weights, v, f.filled([heads, queries, head]))
    return f.returning(
        f.generic("hqd->hqd", [total], f.empty(total[1], element), rounding)
    )


def rota(command, payload, *options, status=0):
    """`name=value` selects a knob. Returns all that was printed."""
    words = [f"-D{x}" if "=" in x and x[0] != "-" else x for x in options]
    run = subprocess.run(
        ["rota", command, "-", *words], input=payload, text=True, capture_output=True
    )
    assert run.returncode == status, (options, run.stderr[:3000], payload)
    return run.stdout + run.stderr


def check(payload, rule, *options):
    """The kernel must be right, and must come from `rule`."""
    chosen = [option for option in options if not option.startswith("--shape")]
    assert f"taken by {rule}\n" in rota("apply", payload, "--explain", *chosen), options
    assert "warning" not in rota("check", payload, "--device=sim", *options), options


def run_all(function, cases):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda case: function(*case), cases))
