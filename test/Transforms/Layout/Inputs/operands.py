"""Makes a value of given sizes, for an op's other operands."""

import math

from Inputs import ops
from Inputs.builder import Index


def _transposed(b, sizes, element):
    permutation = b.shuffled(range(len(sizes)))
    source = operand(b, [sizes[d] for d in ops.invert(permutation)], element)
    return ops.transpose(b, source, permutation)


def _sliced(b, sizes, element):
    margins = [b.random.choice([0, 0, 1, 2]) for _ in sizes]
    larger = [b.like(s, s.number + m) for s, m in zip(sizes, margins, strict=True)]
    window = [
        (Index(b.random.randint(0, margin) if size.number else 0), size, Index(1))
        for size, margin in zip(sizes, margins, strict=True)
    ]
    return ops.extract(b, operand(b, larger, element), window)


def _padded(b, sizes, element):
    low = [b.random.randint(0, min(size.number // 2, 2)) for size in sizes]
    high = [b.random.randint(0, min(size.number // 3, 2)) for size in sizes]
    parts = zip(sizes, low, high, strict=True)
    smaller = [b.like(size, size.number - lo - hi) for size, lo, hi in parts]
    source = operand(b, smaller, element)
    return ops.pad(b, source, [*map(Index, low)], [*map(Index, high)])


def _expanded(b, sizes, element):
    count = math.prod(size.number for size in sizes)
    flat = b.unknown(count) if any(size.name for size in sizes) else Index(count)
    return ops.expand(b, operand(b, [flat], element), [[*range(len(sizes))]], sizes)


def operand(b, sizes, element):
    """An argument, or a short chain from one."""
    if b.chance(0.6):
        return b.argument(sizes, element)
    makers = [_transposed, _sliced, _padded] + [_expanded] * (len(sizes) > 1)
    return b.random.choice(makers)(b, sizes, element)
