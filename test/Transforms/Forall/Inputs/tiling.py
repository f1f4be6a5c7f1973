"""Cuts a shape into disjoint tiles, and deals them to the iterations of a forall."""

import math

from .builder import Span, join
from .indices import Index, at_least, bounds, ceildiv, is_static, minimum


def divisors(number):
    return [d for d in range(1, number + 1) if number % d == 0]


class Axis:
    """Cuts one dimension into tiles, of which a loop visits `trips` from `first` on."""

    def __init__(self, b, extent, covering):
        most = bounds(extent)[1]
        self.extent = extent
        self.tile = ceildiv(most, b.pick([2, 1, 2, 3, 4, 4, 6, 8, 12]))
        if is_static(extent) and not b.maybe("ragged tiles", 0.2):
            self.tile = min(d for d in divisors(most) if d >= self.tile)
        if b.maybe("dynamic tile size", 0.04):
            self.tile = b.opaque(self.tile)
        self.first, self.trips = 0, ceildiv(extent, self.tile)
        self.even = self.tile == 1 or (
            is_static(self.trips) and self.trips * self.tile == extent
        )
        regular = self.even and is_static(self.trips) and self.tile != 1
        self.stride = self.trips if regular and b.maybe("strided tiles", 0.08) else 1
        self.gap = int(regular and not covering and b.maybe("gaps", 0.04))
        self.dropped = self.tile == 1 and b.maybe("rank-reducing tiles", 0.3)
        self.reversed = b.maybe("reversed tiles", 0.04)
        if not covering and self.trips != 1 and b.maybe("skipped tile", 0.06):
            self.first, self.trips = b.between(0, 1), self.trips - 1
        elif not covering and b.maybe("zero trips", 0.02):
            self.trips = b.opaque(0)
        if is_static(self.trips) and b.maybe("dynamic trip count", 0.1):
            self.trips = b.opaque(self.trips)

    def span(self, number, offset=None):
        if offset is None:
            if self.reversed:
                number = at_least(0, self.trips - 1 - number)
            offset = (number + self.first) * (self.tile if self.stride == 1 else 1)
        size = self.tile - self.gap
        if not self.even:
            size = at_least(1, minimum(size, self.extent - offset))
        return Span(offset, size, self.stride, self.dropped)


class Tiling:
    """`ranges` are the forall's; `enter` must be called first in its body."""

    def __init__(self, b, shape, covering):
        self.b = b
        self.axes = [Axis(b, extent, covering) for extent in shape]
        if all(axis.dropped for axis in self.axes):
            self.axes[0].dropped = False
        self.count = math.prod(max(bounds(axis.trips)[1], 1) for axis in self.axes)
        self.ranges = []
        self.offsets = {}
        if len(shape) > 1 and b.maybe("delinearized", 0.15):
            flat = self.counter(math.prod(axis.trips for axis in self.axes))
            self.find_numbers = lambda: self.delinearize(flat())
        else:
            finders = [self.deal(axis) for axis in self.axes]
            self.find_numbers = lambda: [find() for find in finders]
        if not self.ranges or (len(self.ranges) < 3 and b.maybe("unit loop", 0.05)):
            self.counter(1)
        if len(self.ranges) > 1 and b.maybe("permuted loops", 0.2):
            self.ranges = b.shuffled(self.ranges)

    def loop(self, lower, upper, step):
        low = bounds(lower)[0]
        variable = self.b.variable(low, max(low, bounds(upper)[1] - 1))
        self.ranges.append((variable, lower, upper, step))
        return variable

    def counter(self, trips):
        """Adds a loop, and returns what computes its iteration's number."""
        b, lower, step = self.b, 0, 1
        if b.maybe("lower bound and step", 0.15):
            lower, step = b.between(0, 5), b.between(1, 3)
            if b.maybe("dynamic lower bound", 0.2):
                lower = b.opaque(lower)
            if b.maybe("dynamic step", 0.2):
                step = b.opaque(step)
        slack = b.between(0, bounds(step)[0] - 1) if bounds(trips)[0] else 0
        variable = self.loop(lower, lower + trips * step - slack, step)
        return lambda: (variable - lower) // step

    def deal(self, axis):
        b, trips = self.b, axis.trips
        if trips == 1 and b.pick([True, False]):
            return lambda: 0
        if axis.stride == 1 and not axis.reversed and b.maybe("loop of offsets", 0.15):
            end = minimum(axis.extent, (axis.first + trips) * axis.tile)
            offset = self.loop(axis.first * axis.tile, end, axis.tile)
            self.offsets[axis] = offset
            return lambda: offset // axis.tile - axis.first
        if is_static(trips) and trips > 3 and b.maybe("two loops for an axis", 0.1):
            inner = b.pick(divisors(trips))
            high, low = self.counter(trips // inner), self.counter(inner)
            return lambda: high() * inner + low()
        return self.counter(trips)

    def delinearize(self, flat):
        b = self.b
        # A loop that never runs must not divide by a constant 0 either.
        basis = [axis.trips or 1 for axis in self.axes]
        if b.pick([True, False]):
            name = next(b.names)
            types = join("index" for _ in basis)
            op = f"affine.delinearize_index {flat} into ({join(basis)}) : {types}"
            b.emit(f"{name}:{len(basis)} = {op}")
            return [
                Index(b, f"{name}#{i}", 0, max(bounds(size)[1] - 1, 0))
                for i, size in enumerate(basis)
            ]
        numbers = []
        for size in reversed(basis[1:]):
            numbers.insert(0, flat % size)
            flat //= size
        return [flat, *numbers]

    def header(self):
        variables, lower, upper, step = zip(*self.ranges, strict=True)
        if set(lower) == {0} and set(step) == {1}:
            return f"({join(variables)}) in ({join(upper)})"
        return f"({join(variables)}) = ({join(lower)}) to ({join(upper)}) step ({join(step)})"

    def enter(self):
        self.numbers = self.find_numbers()

    def worker(self):
        """A number below `count` that no other iteration has."""
        worker = 0
        for axis, number in zip(self.axes, self.numbers, strict=True):
            worker = worker * max(bounds(axis.trips)[1], 1) + number
        return worker

    def spans(self, rotation=0):
        """This iteration's tile, or the one that lies `rotation` tiles further on."""
        return [
            axis.span((number + rotation) % (axis.trips or 1))
            if rotation
            else axis.span(number, self.offsets.get(axis))
            for axis, number in zip(self.axes, self.numbers, strict=True)
        ]
