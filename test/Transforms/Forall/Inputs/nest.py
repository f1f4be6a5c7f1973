"""Builds a random nest of producer foralls, consumer foralls and serial loops.

A nest grows backwards from its result: a loop chooses what it will read, and asks for
tensors of those shapes, which other loops may produce. As written, every nest is free of
races, stays in bounds, and reads no undefined element.
"""

import math

from . import reads as reading
from .builder import Builder, Span, largest
from .forall import NESTED, forall
from .obstacles import has_obstacle, obstacles
from .scope import Scope
from .serial import serial
from .views import view

EXTENTS = [4, 8, 6, 2, 3, 12, 5, 7, 16, 1, 9, 10]
# One of the first exceeds sm_80's 163 KiB of shared memory, and so do two of the second.
HUGE_SHAPES = [(192, 240), (96, 240)]


class Nest:
    def __init__(self, seed, on_gpu):
        self.seed = seed
        b = self.b = Builder(seed)
        often = ["thread"] * 4 + ["block"] * 2 if on_gpu else ["unmapped", "grid"] * 2
        self.workers = b.pick(["thread", "unmapped", "grid", "block", "warp", *often])
        if b.pick([False, True]):
            b.banned = obstacles(self.workers)
        b.maybe("arith indices", 0.25)
        self.loops_left = b.pick([2, 3, 3, 4, 4, 5, 6])

        scope = Scope(b, self.workers)
        result = self.epilogue(scope, self.shape(scope))
        self.results = [
            b.static(r) for r in (result, *scope.spare, *scope.reused, *scope.escaping)
        ]
        # Whether nothing stands in the way of making this one forall.
        self.legal = not has_obstacle(self.workers, b.traits)

    def shape(self, scope):
        b = self.b
        rank = b.pick([1, 2, 2, 2, 2, 3])
        sizes = [b.pick(EXTENTS[:5] if rank == 3 else EXTENTS) for _ in range(rank)]
        if scope.team is None and b.maybe("large shape", 0.2):
            sizes[0] *= 4
        return tuple(b.opaque(n) if b.maybe("dynamic size", 0.06) else n for n in sizes)

    def epilogue(self, scope, shape):
        if self.b.maybe("op after", 0.3):
            return view(scope, shape, lambda s: self.epilogue(scope, s), "after")
        return self.loop(scope, shape)

    def source(self, scope, shape):
        """A tensor for a loop to read."""
        b = self.b
        if math.prod(largest(shape)) < 1000 and b.maybe("op between", 0.22):
            return view(scope, shape, lambda s: self.source(scope, s), "between")
        if self.loops_left <= 0:
            return scope.input(shape)
        b.traits.add("producer")
        result = self.loop(scope, shape, producer=True)
        if b.maybe("outside use", 0.07):
            scope.escaping.append(result)
        if b.maybe("use by another loop", 0.12):
            scope.reused.append(result)
        if b.maybe("side effect between loops", 0.04):
            scope.side_effect()
        return result

    def init(self, scope, shape):
        """A destination whose elements count."""
        b = self.b
        if self.loops_left > 0 and b.maybe("produced destination", 0.1):
            return self.loop(scope, shape, producer=True)
        if b.maybe("op before", 0.1):
            return view(scope, shape, scope.input, "before")
        if b.maybe("filled destination", 0.45):
            return b.fill(scope.scalar(), b.empty(shape))
        return scope.input(shape)

    def new_reads(self, scope, shape):
        """Reads of a new tensor, and of its producer's other results."""
        b = self.b
        dims = list(range(len(shape)))
        if b.maybe("transposed read", 0.2):
            dims = b.shuffled(dims)
        if b.maybe("panel read", 0.3):
            dims[b.between(0, len(dims) - 1)] = None
        if len(dims) > 1 and b.maybe("broadcast read", 0.1):
            dims.pop()
        sizes = [b.pick(EXTENTS[:6]) if d is None else shape[d] for d in dims]
        if b.maybe("unrelated read", 0.15):
            sizes = self.shape(scope)
            if scope.team is None and not scope.serial and b.maybe("huge tile", 0.15):
                sizes = b.pick(HUGE_SHAPES)
            dims = [None] * len(sizes)
        source = self.source(scope, tuple(sizes))
        reads = [reading.Read(source, tuple(dims), b.maybe("mirrored read", 0.15))]
        while scope.spare:
            reads.append(reading.any_read(b, scope.spare.pop(), shape))
        return reads

    def reads(self, scope, shape):
        b = self.b
        count = b.pick([1, 1, 2]) if self.loops_left > 0 else 1
        others = scope.reused.copy()
        scope.reused.clear()
        reads = [read for _ in range(count) for read in self.new_reads(scope, shape)]
        if b.maybe("several uses", 0.15):
            others.append(reads[0].source)
        if scope.carried and b.maybe("read of a carried value", 0.15):
            others.append(b.pick(scope.carried))
        return reads + [reading.any_read(b, other, shape) for other in others]

    def loop(self, scope, shape, producer=False):
        """The first result of a new loop."""
        b = self.b
        count = 2 if b.maybe("several results", 0.15 if producer else 0.35) else 1
        if b.maybe("overwritten destination", 0.65 if producer else 0.15):
            results = self.overwrite(scope, shape, count)
        else:
            inits = [self.init(scope, shape) for _ in range(count)]
            results = self.update(scope, inits, [], producer)
        scope.spare.extend(results[1:])
        return results[0]

    def overwrite(self, scope, shape, count):
        b = self.b
        self.loops_left -= 1
        whole = shape
        if b.maybe("unwritten margin", 0.06):
            whole = tuple(size + 1 for size in largest(shape))
        argument = b.maybe("overwritten argument", 0.15)
        dests = [
            scope.input(whole) if argument else b.empty(whole) for _ in range(count)
        ]
        body = self.team_body(scope)
        results = forall(scope, dests, self.reads(scope, shape), True, body, shape)
        if whole == shape:
            return results
        return [b.slice(result, [Span(0, n) for n in shape]) for result in results]

    def update(self, scope, dests, reads, producer=False):
        b, shape = self.b, dests[0].shape
        trait, chance = "serial loop", 0.25 if scope.workers == "block" else 0.6
        if producer:
            trait, chance = "serial producer", 0.1
        elif scope.serial:
            trait, chance = "nested serial loops", 0.2
        if len(scope.serial) < 3 and b.maybe(trait, chance):
            if b.maybe("producer before the serial loop", 0.15):
                reads = [*reads, *self.new_reads(scope, shape)]
            return serial(scope, dests, reads, self.update)
        self.loops_left -= 1
        body = self.team_body(scope)
        reads = [*reads, *self.reads(scope, shape)]
        if b.maybe("read of the destination", 0.05):
            reads.append(reading.any_read(b, dests[0], shape))
        return forall(scope, dests, reads, False, body)

    def team_body(self, scope):
        """Chooses whether a forall holds a nest of its own, which gets the loops left."""
        chance = 0.7 if scope.workers == "block" else 0.1
        possible = not scope.team and scope.workers in NESTED and self.loops_left > 0
        if not possible or not self.b.maybe("inner nest", chance):
            return None
        kept = self.b.pick([0, 0, 1])
        budget, self.loops_left = self.loops_left + 1 - kept, kept

        def body(inner, tile, reads, undefined):
            nonlocal budget
            outer_budget, self.loops_left = self.loops_left, budget
            if undefined:
                tile = self.b.fill(inner.scalar(), tile)
            [tile] = self.update(inner, [tile], reads)
            while inner.escaping:
                value = inner.element(inner.escaping.pop())
                tile = reading.add_scalar(self.b, value, tile)
            budget, self.loops_left = self.loops_left, outer_budget
            return tile

        return body
