"""Arithmetic on indices, which emits affine or arith ops and tracks each value's range.

A static index is a plain `int`. The ranges let a nest keep its accesses in bounds.
"""

import operator
from dataclasses import dataclass, field, replace

# What each arith op computes, and its affine form.
OPERATIONS = {
    "addi": (operator.add, "{} + {}"),
    "subi": (operator.sub, "{} - {}"),
    "muli": (operator.mul, "{} * {}"),
    "divui": (operator.floordiv, "{} floordiv {}"),
    "ceildivsi": (lambda a, b: -(-a // b), "{} ceildiv {}"),
    "remui": (operator.mod, "{} mod {}"),
    "minsi": (min, "{}, {}"),
}


@dataclass(frozen=True)
class Index:
    builder: object = field(repr=False)
    name: str
    low: int
    high: int

    def __str__(self):
        return self.name

    def __add__(self, other):
        return self if other == 0 else combine("addi", self, other)

    def __sub__(self, other):
        return self if other == 0 else combine("subi", self, other)

    def __rsub__(self, other):
        return combine("subi", other, self)

    def __mul__(self, other):
        if other in (0, 1):
            return self if other else 0
        return combine("muli", self, other)

    def __floordiv__(self, other):
        return self if other == 1 else combine("divui", self, other)

    def __mod__(self, other):
        return 0 if other == 1 else combine("remui", self, other)

    def __rmod__(self, other):
        return combine("remui", other, self)

    __radd__ = __add__
    __rmul__ = __mul__


def is_static(index):
    return isinstance(index, int)


def bounds(index):
    return (index, index) if is_static(index) else (index.low, index.high)


def at_least(low, index):
    """States a bound that interval arithmetic cannot see."""
    return index if is_static(index) else replace(index, low=max(low, index.low))


def minimum(a, b):
    return combine("minsi", a, b)


def ceildiv(a, b):
    return a if b == 1 else combine("ceildivsi", a, b)


def combine(op, a, b):
    compute, form = OPERATIONS[op]
    if is_static(a) and is_static(b):
        return compute(a, b)
    builder = (b if is_static(a) else a).builder
    if op == "remui":
        corners = [0, bounds(b)[1] - 1]
    else:
        # A divisor is 0 only in a loop that never runs.
        right = [max(y, 1) if "div" in op else y for y in bounds(b)]
        corners = [compute(x, y) for x in bounds(a) for y in right]

    # A GPU needs a bound on each size, which stock MLIR finds only through affine.min.
    if "arith indices" in builder.traits and op != "minsi":
        text = f"arith.{op} {builder.operands([a, b])} : index"
        if ("div" in op or op == "remui") and not is_static(b):
            builder.traits.add("division that may trap")
    else:
        symbols = [x.name for x in (a, b) if not is_static(x)]
        names = [f"s{i}" for i in range(len(symbols))]
        unused = iter(names)
        result = form.format(*(x if is_static(x) else next(unused) for x in (a, b)))
        map = f"affine_map<()[{', '.join(names)}] -> ({result})>"
        name = "min" if op == "minsi" else "apply"
        text = f"affine.{name} {map}()[{', '.join(symbols)}]"
    return Index(builder, builder.define(text), min(corners), max(corners))
