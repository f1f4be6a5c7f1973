"""Writes one case's IR, and tracks what each value holds at run time."""

import math
import operator
import random
from dataclasses import dataclass

import numpy as np
from Inputs import arrays

ARITHMETIC = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "divsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "xori": operator.xor,
}


def join(items, separator=", "):
    return separator.join(map(str, items))


@dataclass(frozen=True)
class Index:
    """It is dynamic if it has a name."""

    number: int
    name: str | None = None

    def __str__(self):
        return self.name or str(self.number)


@dataclass(frozen=True)
class Scalar:
    name: str
    value: np.generic

    def __str__(self):
        return self.name


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    dynamic: tuple[bool, ...]
    element: str

    def __str__(self):
        return self.name

    @property
    def rank(self):
        return len(self.shape)

    @property
    def type(self):
        sizes = zip(self.shape, self.dynamic, strict=True)
        return (
            f"tensor<{join(['?' if d else n for n, d in sizes] + [self.element], 'x')}>"
        )

    @property
    def typed(self):
        return f"{self.name} : {self.type}"

    @property
    def volume(self):
        """An empty dimension must not hide how large the others have grown."""
        return math.prod(max(size, 1) for size in self.shape)


class Values(dict):
    """Each tensor's array. It is computed on demand, as a loop's body runs many times."""

    def __init__(self, formulas, given=()):
        super().__init__(given)
        self.formulas = formulas

    def __missing__(self, tensor):
        self[tensor] = self.formulas[tensor](self)
        return self[tensor]


class Builder:
    """`unknowns` and `empties` are the chances of a dynamic size and of an empty slice."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.unknowns = self.empties = 0
        self.large = self.on_gpu = False
        self.names = 0
        self.arguments, self.results = [], []
        # For each tensor, a function from `Values` to its array.
        self.formulas = {}
        self.values = Values(self.formulas)
        # The prologue dominates every region.
        self.prologue, self.lines = [], []

    def chance(self, probability):
        return self.random.random() < probability

    def shuffled(self, items):
        return self.random.sample(list(items), len(items))

    def mark(self):
        return [len(part) for part in self._parts()]

    def roll_back(self, mark):
        for part, length in zip(self._parts(), mark, strict=True):
            del part[length:]

    def _parts(self):
        return self.arguments, self.results, self.prologue, self.lines

    def name(self):
        self.names += 1
        return f"%s{self.seed}_{self.names}"

    def emit(self, text, lines=None):
        name = self.name()
        (self.lines if lines is None else lines).append(f"{name} = {text}")
        return name

    def tensor(self, sizes, element):
        """Names a value, which the caller defines."""
        shape = tuple(size.number for size in sizes)
        return Tensor(self.name(), shape, tuple(bool(s.name) for s in sizes), element)

    def define(self, tensor, text, formula):
        self.formulas[tensor] = formula
        self.lines.append(f"{tensor} = {text}")
        return tensor

    def argument(self, sizes, element):
        x = self.tensor(sizes, element)
        generator = np.random.default_rng([self.seed, self.names])
        array = arrays.draw(generator, x.shape, element)
        self.formulas[x] = lambda _: array
        self.arguments.append(x)
        return x

    def empty(self, sizes, element):
        result = self.tensor(sizes, element)
        operands = join(size for size in sizes if size.name)
        return self.define(result, f"tensor.empty({operands}) : {result.type}", None)

    def literal(self, element):
        """Nearly always another one, so that a pad with the wrong value shows."""
        number = self.random.randint(-120, 120)
        number = number / 4 if element in arrays.FLOATS else number
        value = arrays.convert([number], element)[0]
        text = str(value).lower() if element == "i1" else f"{number} : {element}"
        return Scalar(text, value)

    def scalar(self, element):
        literal = self.literal(element)
        return Scalar(
            self.emit(f"arith.constant {literal}", self.prologue), literal.value
        )

    def operand(self, index):
        constant = f"arith.constant {index} : index"
        return index.name or self.emit(constant, self.prologue)

    def calculate(self, op, left, right, lines=None):
        number = ARITHMETIC[op](left.number, right.number)
        if not left.name and not right.name:
            return Index(number)
        operands = join(map(self.operand, (left, right)))
        return Index(number, self.emit(f"arith.{op} {operands} : index", lines))

    def size(self, tensor, dimension, lines=None):
        if not tensor.dynamic[dimension]:
            return Index(tensor.shape[dimension])
        text = f"tensor.dim {tensor}, {self.operand(Index(dimension))} : {tensor.type}"
        return Index(tensor.shape[dimension], self.emit(text, lines))

    def sizes(self, tensor):
        return [self.size(tensor, dimension) for dimension in range(tensor.rank)]

    def unknown(self, number):
        """The length of an argument of its own, so that `--shape` gives it."""
        # Behind an `xori`, not even the sign is known.
        mask = -1 if number < 0 else self.random.choice([0, 0, 1])
        ruler = self.argument([Index(number ^ mask, "?")], "i8")
        length = self.size(ruler, 0, self.prologue)
        if mask == 0:
            return length
        return self.calculate("xori", length, Index(mask), self.prologue)

    def index(self, number):
        return self.unknown(number) if self.chance(self.unknowns) else Index(number)

    def like(self, index, number):
        """`number`, dynamic only if `index` is."""
        return self.unknown(number) if index.name else Index(number)


def function(name, builders):
    arguments = [argument for b in builders for argument in b.arguments]
    results = [result for b in builders for result in b.results]
    types = join(result.type for result in results)
    lines = [line for b in builders for line in (*b.prologue, *b.lines)]
    body = join([*lines, f"return {join(results)} : {types}"], "\n")
    signature = f"@{name}({join(f'{a}: {a.type}' for a in arguments)}) -> ({types})"
    return f"func.func {signature} {{\n  " + body.replace("\n", "\n  ") + "\n}\n"
