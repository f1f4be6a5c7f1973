"""Writes one nest's MLIR, and makes and records the random choices behind it."""

import contextlib
import itertools
import math
import random
from dataclasses import dataclass

from .indices import Index, bounds, is_static, minimum


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple

    def __str__(self):
        return self.name

    @property
    def type(self):
        return tensor_type(self.shape)

    @property
    def typed(self):
        return f"{self.name} : {self.type}"


@dataclass(frozen=True)
class Span:
    """One dimension of a slice. A dropped one has size 1, and reduces the rank."""

    offset: int | Index
    size: int | Index
    stride: int = 1
    dropped: bool = False


def join(items):
    return ", ".join(map(str, items))


def tensor_type(shape):
    sizes = "".join(f"{size}x" if is_static(size) else "?x" for size in shape)
    return f"tensor<{sizes}i32>"


def largest(shape):
    return tuple(bounds(size)[1] for size in shape)


def slice_text(spans):
    fields = ("offset", "size", "stride")
    return " ".join(f"[{join(getattr(s, f) for s in spans)}]" for f in fields)


class Builder:
    """The code needs a value `%zero`, which is 0 at run time but not a constant."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.traits = set()
        self.banned = set()
        self.arguments = {}
        self.constants = {}
        self.lines = []
        self.depth = 1
        self.names = (f"%v{i}" for i in itertools.count())

    def pick(self, options):
        return options[math.floor(self.random.random() * len(options))]

    def between(self, low, high):
        return self.pick(range(low, high + 1))

    def shuffled(self, items):
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]

    def maybe(self, trait, chance):
        chosen = self.random.random() > 1 - chance and trait not in self.banned
        if chosen:
            self.traits.add(trait)
        return chosen

    def variant(self, *traits):
        trait = self.pick([trait for trait in traits if trait not in self.banned])
        self.traits.add(trait)
        return trait

    def emit(self, text):
        self.lines.append("  " * self.depth + text)

    def define(self, text):
        name = next(self.names)
        self.emit(f"{name} = {text}")
        return name

    def tensor(self, shape, text):
        return Tensor(self.define(text), tuple(shape))

    @contextlib.contextmanager
    def region(self, header, footer=""):
        self.emit(f"{header} {{")
        self.depth += 1
        yield
        self.depth -= 1
        self.emit(f"}} {footer}".rstrip())

    def constant(self, value, type="index"):
        name = f"%{type}_{value}"
        self.constants[name] = f"  {name} = arith.constant {value} : {type}"
        return name

    def operand(self, index):
        return self.constant(index) if is_static(index) else index.name

    def operands(self, indices):
        return join(map(self.operand, indices))

    def variable(self, low, high):
        return Index(self, next(self.names), low, high)

    def opaque(self, value):
        """`value`, of which the compiler knows only an upper bound."""
        hidden = Index(self, "%zero", 0, 0) + value
        return minimum(hidden, value + self.between(0, 2))

    def argument(self, type):
        name = f"%arg{len(self.arguments)}"
        self.arguments[name] = type
        return name

    def empty(self, shape):
        sizes = join(size for size in shape if not is_static(size))
        return self.tensor(shape, f"tensor.empty({sizes}) : {tensor_type(shape)}")

    def fill(self, value, into):
        text = f"linalg.fill ins({value} : i32) outs({into.typed}) -> {into.type}"
        return self.tensor(into.shape, text)

    def cast(self, source, shape):
        return self.tensor(shape, f"tensor.cast {source.typed} to {tensor_type(shape)}")

    def static(self, source):
        shape = largest(source.shape)
        return source if shape == source.shape else self.cast(source, shape)

    def slice(self, source, spans):
        shape = [span.size for span in spans if not span.dropped]
        types = f"{source.type} to {tensor_type(shape)}"
        text = f"tensor.extract_slice {source}{slice_text(spans)} : {types}"
        return self.tensor(shape, text)

    @staticmethod
    def insertion(tile, into, spans):
        return f"{tile} into {into}{slice_text(spans)} : {tile.type} into {into.type}"

    def integer(self, index):
        if is_static(index):
            return self.constant(index, "i32")
        return self.define(f"arith.index_cast {index} : index to i32")

    def mix(self, first, second):
        """A sum that tells its terms apart. The weight is odd, so no bit is lost."""
        weight = self.constant(self.pick([3, 5, 7, 11]), "i32")
        scaled = self.define(f"arith.muli {first}, {weight} : i32")
        return self.define(f"arith.addi {scaled}, {second} : i32")

    def generic(self, inputs, into, body):
        """Runs `body(*elements, old)`. Each input comes with the loop of each of its
        dimensions, and the loops beyond the rank of `into` are reductions."""
        rank = len(into.shape)
        operands = [*inputs, (into, range(rank))]
        loops = range(len({loop for _, dims in operands for loop in dims}))
        maps = join(
            f"affine_map<({join(f'd{d}' for d in loops)}) -> ({join(f'd{d}' for d in dims)})>"
            for _, dims in operands
        )
        kinds = join('"parallel"' if d < rank else '"reduction"' for d in loops)
        text = (
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}"
        )
        if tensors := [tensor for tensor, _ in inputs]:
            text += f" ins({join(tensors)} : {join(t.type for t in tensors)})"
        result = Tensor(next(self.names), into.shape)
        with self.region(f"{result} = {text} outs({into.typed})", f"-> {into.type}"):
            elements = [next(self.names) for _ in operands]
            self.emit(f"^bb0({join(f'{name}: i32' for name in elements)}):")
            self.emit(f"linalg.yield {body(*elements)} : i32")
        return result
