"""One seed's case: a chain, a computation, and another chain."""

import math

from Inputs import computations, steps
from Inputs.arrays import FLOATS, INTEGERS
from Inputs.builder import Builder, Index
from Inputs.chains import MAX_RANK, chain, max_volume, round_trip

LENGTHS = [0, 1, 1, 2, 2, 3, 3, 4, 5, 7]


def _source(b):
    rank = b.random.randint(1, MAX_RANK)
    shape = [b.random.choice([1, 1, 2, 2, 3, 4, 4, 5, 6]) for _ in range(rank)]
    long = b.shuffled(range(rank))[:2] if b.large else []
    for d in long:
        shape[d] = b.random.choice(
            [8 * b.random.randint(1, 16), b.random.randint(8, 150)]
        )
    # Leave room for ops that grow it.
    while math.prod(shape) > max_volume(b) // 2:
        d = b.random.choice([d for d in range(rank) if d not in long])
        shape[d] = max(shape[d] - 1, 1)
    if b.chance(3 * b.empties):
        shape[b.random.randrange(rank)] = 0
    sizes = [Index(n, "?" if b.chance(b.unknowns) else None) for n in shape]
    return b.argument(sizes, b.random.choice(["f32"] * 3 + FLOATS + INTEGERS))


def _side(b, x):
    """A chain, some of whose values have other users."""
    if b.chance(0.12):
        values = round_trip(b, x, b.random.randint(1, 3))
    else:
        values = chain(b, x, b.random.choice(LENGTHS))
    for value in values[:-1]:
        if b.chance(0.03):
            b.results.append(value)
        elif b.chance(0.02):
            b.results.append(computations.elementwise(b, value))
        elif b.chance(0.02):
            b.results.append(chain(b, value, 2)[-1])
    return values[-1]


class Case(Builder):
    """With a `length`, it is one chain of that many foldable ops, of bounded size.

    If it `cancels`, it is only a static chain and its inverse.
    """

    def __init__(self, seed, on_gpu=False, length=None, dynamic=None):
        super().__init__(seed)
        self.on_gpu = on_gpu
        self.large = self.chance(0.25)
        self.cancels = length is None and not dynamic and self.chance(0.08)
        if dynamic is None:
            dynamic = not self.cancels and self.chance(0.45)
        self.unknowns = self.random.choice([0.15, 0.4, 0.9]) if dynamic else 0
        # What follows an empty value tests little.
        self.empties = 0.015 if length is None and not self.cancels else 0
        x = _source(self)
        if length is not None:
            x = chain(self, x, length, steps.FOLDABLE)[-1]
        elif self.cancels:
            x = round_trip(self, x, self.random.randint(1, 4), steps.FOLDABLE)[-1]
        else:
            x = _side(self, x)
            if self.chance(0.75):
                kinds = computations.ALL
                x = self.random.choices(list(kinds), list(kinds.values()))[0](self, x)
            x = _side(self, x)
        self.results.append(x)
