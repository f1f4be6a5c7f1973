"""Computations whose bits are the same under any schedule, on any device.

So floats are never multiplied, which could fuse with an addition, and never summed.
"""

from dataclasses import replace

import numpy as np
from Inputs import arrays, ops
from Inputs.arrays import FLOATS
from Inputs.builder import Index, Values, join
from Inputs.chains import MAX_RANK, chain, max_volume
from Inputs.operands import operand

BITS = {"f16": "i16", "bf16": "i16", "f32": "i32", "f64": "i64"}
CASTS = {
    "f16": ("extf", "f32"),
    "bf16": ("extf", "f32"),
    "f32": ("truncf", "f16"),
    "f64": ("truncf", "f32"),
    "i1": ("extui", "i8"),
    "i8": ("sitofp", "f32"),
    "i16": ("extsi", "i64"),
    "i32": ("trunci", "i8"),
    "i64": ("trunci", "i32"),
}


def _map(b, x, op, element):
    loops = range(x.rank)
    body = [f"%y = arith.{op} %x0 : {x.element} to {element}"]

    def formula(v):
        if op in ("bitcast", "extui"):
            return arrays.bits(v[x], x.element)
        return arrays.convert(v[x], element)

    out = b.empty(b.sizes(x), element)
    return ops.generic(b, [x], out, [loops, loops], body, formula)


def elementwise(b, x):
    if b.chance(0.2):
        return _map(b, x, *CASTS[x.element])
    identity = list(range(x.rank))
    maps = [b.shuffled(identity) if b.chance(0.25) else identity]
    sizes = [b.size(x, d) for d in ops.invert(maps[0])]
    inputs, other = [x], "%x1"
    if b.chance(0.5):
        other = b.scalar(x.element)
    elif b.chance(0.15):
        inputs, maps = [x, x], maps * 2
    else:
        loops = b.shuffled(identity) if b.chance(0.3) else identity
        maps.append([loop for loop in loops if b.chance(0.8)] or loops)
        inputs.append(operand(b, [sizes[loop] for loop in maps[1]], x.element))
    op = "addf" if x.element in FLOATS else "xori" if x.element == "i1" else "addi"
    body = [f"%y = arith.{op} %x0, {other} : {x.element}"]

    def formula(v):
        pairs = zip(inputs, maps, strict=True)
        terms = [arrays.along_loops(v[y], loops, x.rank) for y, loops in pairs]
        left, right = terms if len(terms) == 2 else (terms[0], other.value)
        return arrays.convert(left ^ right if op == "xori" else left + right, x.element)

    out = b.empty(sizes, x.element)
    return ops.generic(b, inputs, out, [*maps, identity], body, formula)


def two_elementwise(b, x):
    return elementwise(b, chain(b, elementwise(b, x), b.random.randint(1, 2))[-1])


def _integers(b, x):
    if x.element in FLOATS:
        return _map(b, x, "bitcast", BITS[x.element])
    return _map(b, x, *CASTS["i1"]) if x.element == "i1" else x


def reduction(b, x):
    if x.rank == 1:
        return elementwise(b, x)
    x = _integers(b, x)
    kept = sorted(b.random.sample(range(x.rank), b.random.randint(1, x.rank - 1)))
    out = ops.fill(b, [b.size(x, d) for d in kept], x.element)
    body = [f"%y = arith.addi %x0, %out : {x.element}"]
    summed = tuple(d for d in range(x.rank) if d not in kept)

    def formula(v):
        return arrays.convert(v[out] + v[x].sum(summed), x.element)

    return ops.generic(b, [x], out, [range(x.rank), kept], body, formula)


def matmul(b, x):
    if x.rank == 1:
        return elementwise(b, x)
    x = _integers(b, x)
    if x.rank > 2:
        split = b.random.randint(1, x.rank - 1)
        x = ops.collapse(b, x, [[*range(split)], [*range(split, x.rank)]])
    most = max(1, min(40 if b.large else 6, max_volume(b) // max(*x.shape, 1)))
    side = b.index(b.random.randint(1, most))
    if b.chance(0.5):
        return ops.matmul(b, x, operand(b, [b.size(x, 1), side], x.element))
    return ops.matmul(b, operand(b, [side, b.size(x, 0)], x.element), x)


def forall(b, x):
    """Each iteration computes on a slab of `x`, and inserts the end of a chain."""
    # A GPU kernel has no heap for a tile of unbounded size.
    if b.on_gpu and b.unknowns:
        return elementwise(b, x)
    cut, sizes, index = b.random.randrange(x.rank), b.sizes(x), Index(0, b.name())
    divisors = [n for n in range(1, x.shape[cut] + 1) if x.shape[cut] % n == 0]
    step = Index(b.random.choice(divisors[-3:] or [1]))
    count = b.calculate("divsi", sizes[cut], step)

    outside, b.lines = b.lines, []
    window = ops.whole(sizes)
    window[cut] = b.calculate("muli", index, step), step, Index(1)
    slab = ops.extract(b, x, window)
    tile = chain(b, elementwise(b, slab), b.random.randint(1, 3))[-1]
    window = ops.whole(b.sizes(tile))
    extents = [b.like(size, size.number) for _, size, _ in window]
    d = b.random.randrange(tile.rank)
    if tile.rank < MAX_RANK and b.chance(0.5):
        window.insert(d, (index, Index(1), Index(1)))
        extents.insert(d, Index(1))
    else:
        window[d] = b.calculate("muli", index, extents[d]), *window[d][1:]
    inside, b.lines = b.lines, outside

    extents[d] = b.calculate("muli", extents[d], count)
    out, shared = b.empty(extents, tile.element), b.name()
    place = f"{shared}{ops.brackets(b, window, out)} : {tile.type} into {out.type}"
    insert = f"  tensor.parallel_insert_slice {tile} into {place}"
    head = f"({index}) in ({count}) shared_outs({shared} = {out}) -> ({out.type}) {{"
    body = join([head, *inside, "scf.forall.in_parallel {", insert, "}"], "\n")
    text = "scf.forall " + body.replace("\n", "\n  ") + "\n}"
    shape = [size.number for _, size, _ in window]

    def formula(v):
        if count.number == 0:
            return np.empty(out.shape, arrays.DTYPES[out.element])
        parts = np.split(v[x], count.number, cut)
        tiles = [Values(b.formulas, {slab: part})[tile] for part in parts]
        return np.concatenate([array.reshape(shape) for array in tiles], d)

    return b.define(replace(out, name=b.name()), text, formula)


# Each computation, with its weight.
ALL = {elementwise: 9, two_elementwise: 4, reduction: 2, matmul: 2, forall: 3}
