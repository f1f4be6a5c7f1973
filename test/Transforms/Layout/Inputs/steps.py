"""Draws one relayout op for a value.

A step returns the op's result and a function that undoes it, or None if none does. It
returns None alone if the op does not suit the value.
"""

import math
from functools import partial
from itertools import accumulate, pairwise

from Inputs import ops
from Inputs.arrays import FLOATS, INTEGERS
from Inputs.builder import Index
from Inputs.operands import operand

ZERO, ONE = Index(0), Index(1)


def _groups(ends):
    return [list(range(start, end)) for start, end in pairwise([0, *ends])]


def _amount(b):
    return b.random.choice([1, 1, 2, 3, *([8, 13, 32] if b.large else [])])


def copy(b, x):
    return ops.copy(b, x, x.element), partial(ops.copy, b, element=x.element)


def convert(b, x):
    """Only conversions that round once, and are defined for every value."""
    others = {"f32": FLOATS} | {element: [*INTEGERS, "f32"] for element in INTEGERS}
    choices = [e for e in others.get(x.element, ["f32"]) if e != x.element]
    return ops.copy(b, x, b.random.choice(choices)), None


def transpose(b, x):
    order = b.shuffled(range(x.rank))
    return ops.transpose(b, x, order), lambda y: ops.transpose(b, y, ops.invert(order))


def _factor(b, size, count):
    rest, numbers = size.number, []
    for _ in range(count - 1):
        divisors = [n for n in range(2, rest) if rest % n == 0] if rest else [2, 3]
        numbers.append(b.random.choice([1, *divisors, *divisors]))
        rest //= numbers[-1]
    if not size.name:
        return b.shuffled([*map(Index, numbers), Index(rest)])
    factors = [b.index(number) for number in numbers]
    for factor in factors:
        size = b.calculate("divsi", size, factor)
    return b.shuffled([*factors, size])


def expand(b, x):
    counts = [b.random.choice([1, 1, 1, 2]) for _ in x.shape]
    counts[b.random.randrange(x.rank)] = b.random.choice([2, 2, 3])
    sizes = [f for d, n in enumerate(counts) for f in _factor(b, b.size(x, d), n)]
    groups = _groups(accumulate(counts))
    return ops.expand(b, x, groups, sizes), lambda y: ops.collapse(b, y, groups)


def collapse(b, x):
    groups = _groups([end for end in range(1, x.rank) if b.chance(0.55)] + [x.rank])
    if len(groups) == x.rank:
        return None
    return ops.collapse(b, x, groups), lambda y: ops.expand(b, y, groups, b.sizes(x))


def _stride(b):
    return b.random.choice([1, 1, 1, 1, 1, 2, 3, -1, -2])


def _place(b, count, stride, extent):
    """The offset at which `count` elements, `stride` apart, fit in `extent`."""
    if count == 0:
        return 0
    span = (count - 1) * abs(stride)
    return b.random.randrange(extent - span) + (span if stride < 0 else 0)


def _cut(b, size):
    if size.number == 0 or b.chance(0.4):
        return ZERO, size, ONE
    stride = _stride(b)
    most = math.ceil(size.number / abs(stride))
    count = max(1, most - b.random.choice([0, _amount(b), b.random.randrange(most)]))
    count = 0 if b.chance(b.empties) else count
    offset = b.index(_place(b, count, stride, size.number))
    if size.name and b.chance(0.5):
        kept = b.calculate("subi", size, Index(size.number - count))
        return offset, kept, b.index(stride)
    return offset, b.index(count), b.index(stride)


def extract(b, x):
    window = [_cut(b, size) for size in b.sizes(x)]
    units = [d for d, (_, size, _) in enumerate(window) if size == ONE]
    return ops.extract(b, x, window, [d for d in units if b.chance(0.5)]), None


def pad(b, x, by_index=False):
    def amounts():
        return [b.index(_amount(b)) if b.chance(0.4) else ZERO for _ in x.shape]

    def undo(y):
        window = zip(low, b.sizes(x), [ONE] * x.rank, strict=True)
        return ops.extract(b, y, list(window))

    low = amounts()
    return ops.pad(b, x, low, amounts(), by_index), undo


def pad_by_index(b, x):
    return pad(b, x, by_index=True)


def _outer_order(b, rank):
    return b.shuffled(range(rank)) if b.chance(0.5) else None


def pack(b, x):
    choices = [1, 2, 2, 3, 4, *([8, 8, 16, 32] if b.large else [])]
    tiled = b.shuffled(range(x.rank))[: b.random.randint(1, 3)]
    numbers = {d: b.random.choice(choices) for d in tiled}
    tiles = {d: b.index(n) if b.chance(0.3) else Index(n) for d, n in numbers.items()}
    padded = b.chance(0.3) or any(x.shape[d] % n for d, n in numbers.items())
    outer = _outer_order(b, x.rank)
    packed = ops.pack(b, x, tiles, outer, padded)
    return packed, lambda y: ops.unpack(b, y, tiles, outer, b.sizes(x))


def unpack(b, x):
    rank = x.rank - b.random.randint(1, max(x.rank // 2, 1))
    if rank == 0 or 0 in x.shape[rank:]:
        return None
    sizes = b.sizes(x)
    tiles = dict(zip(b.shuffled(range(rank)), sizes[rank:], strict=False))
    outer = _outer_order(b, rank)
    sizes = [sizes[d] for d in (ops.invert(outer) if outer else range(rank))]
    cuts = 0
    for d, tile in tiles.items():
        sizes[d] = b.calculate("muli", sizes[d], tile)
        if sizes[d].number and b.chance(0.4):
            cuts += (cut := b.random.randrange(tile.number))
            sizes[d] = b.calculate("subi", sizes[d], Index(cut))
    undo = None if cuts else lambda y: ops.pack(b, y, tiles, outer, padded=False)
    return ops.unpack(b, x, tiles, outer, sizes), undo


def broadcast(b, x):
    rank = x.rank + b.random.choice([1, 1, 2])
    added = sorted(b.random.sample(range(rank), rank - x.rank))
    sizes = b.sizes(x)
    for d in added:
        sizes.insert(d, b.index(_amount(b)))
    window = ops.whole(sizes)
    for d in added:
        window[d] = Index(b.random.randrange(sizes[d].number)), ONE, ONE
    return ops.broadcast(b, x, sizes, added), lambda y: ops.extract(b, y, window, added)


def concat(b, x):
    d, sizes = b.random.randrange(x.rank), b.sizes(x)

    def other():
        if b.chance(0.25):
            return x
        length = b.index(0 if b.chance(3 * b.empties) else _amount(b))
        return operand(b, [*sizes[:d], length, *sizes[d + 1 :]], x.element)

    def undo(y):
        window = ops.whole(sizes)
        for before in inputs[:position]:
            window[d] = (
                b.calculate("addi", window[d][0], b.size(before, d)),
                sizes[d],
                ONE,
            )
        return ops.extract(b, y, window)

    inputs = [other() for _ in range(b.random.choice([0, 1, 1, 1, 1, 2, 2, 3]))]
    position = b.random.randint(0, len(inputs))
    inputs.insert(position, x)
    return ops.concat(b, inputs, d), undo


def insert(b, x):
    sizes, added = b.sizes(x), []
    if b.chance(0.3):
        added = [b.random.randint(0, x.rank)]
        sizes.insert(added[0], ONE)
    window, extents = ops.whole(sizes), list(sizes)
    for d, size in enumerate(sizes):
        if b.chance(0.6):
            stride = _stride(b)
            extent = max(size.number - 1, 0) * abs(stride) + 1
            extent += b.random.choice([0, _amount(b)])
            offset = _place(b, size.number, stride, extent)
            window[d] = b.index(offset), size, b.index(stride)
            extents[d] = b.index(extent)
    into = (partial(ops.fill, b) if b.chance(0.5) else b.argument)(extents, x.element)
    return ops.insert(b, x, into, window), lambda y: ops.extract(b, y, window, added)


def cast(b, x):
    dynamic = [b.chance(b.unknowns) for _ in x.shape]
    return ops.cast(b, x, dynamic), lambda y: ops.cast(b, y, x.dynamic)


# Each step, with its weight.
FOLDABLE = {
    copy: 2,
    transpose: 7,
    expand: 5,
    collapse: 6,
    extract: 6,
    pad: 5,
    pack: 4,
    unpack: 4,
    broadcast: 2,
    concat: 3,
    insert: 3,
}
ALL = FOLDABLE | {convert: 1, pad_by_index: 1, cast: 1}
