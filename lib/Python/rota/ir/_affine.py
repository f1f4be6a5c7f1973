"""Affine expressions and maps."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rota.ir._attributes import Attribute
from rota.ir._context import Context
from rota.ir._types import join


@dataclass(frozen=True)
class AffineExpr:
    """`+`, `-`, `*`, `//` and `%` combine these, with each other and with integers."""

    text: str

    @staticmethod
    def _combine(
        left: "AffineExpr | int", verb: str, right: "AffineExpr | int"
    ) -> "AffineExpr":
        return AffineExpr(f"({left} {verb} {right})")

    @staticmethod
    def get_dim(position: int, context: Context | None = None) -> "AffineExpr":
        return AffineDimExpr.get(position)

    @staticmethod
    def get_symbol(position: int, context: Context | None = None) -> "AffineExpr":
        return AffineSymbolExpr.get(position)

    @staticmethod
    def get_constant(value: int, context: Context | None = None) -> "AffineExpr":
        return AffineConstantExpr.get(value)

    @staticmethod
    def get_add(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._combine(lhs, "+", rhs)

    @staticmethod
    def get_mul(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._combine(lhs, "*", rhs)

    @staticmethod
    def get_mod(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._combine(lhs, "mod", rhs)

    @staticmethod
    def get_floor_div(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._combine(lhs, "floordiv", rhs)

    @staticmethod
    def get_ceil_div(lhs: "AffineExpr | int", rhs: "AffineExpr | int") -> "AffineExpr":
        return AffineExpr._combine(lhs, "ceildiv", rhs)

    def __add__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._combine(self, "+", other)

    def __sub__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._combine(self, "-", other)

    def __rsub__(self, other: int) -> "AffineExpr":
        return self._combine(other, "-", self)

    def __mul__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._combine(self, "*", other)

    def __floordiv__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._combine(self, "floordiv", other)

    def __mod__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self._combine(self, "mod", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __str__(self) -> str:
        return self.text


class AffineDimExpr(AffineExpr):
    @classmethod
    def get(cls, position: int, context: Context | None = None) -> Self:
        return cls(f"d{operator.index(position)}")


class AffineSymbolExpr(AffineExpr):
    @classmethod
    def get(cls, position: int, context: Context | None = None) -> Self:
        return cls(f"s{operator.index(position)}")


class AffineConstantExpr(AffineExpr):
    @classmethod
    def get(cls, value: int, context: Context | None = None) -> Self:
        return cls(str(operator.index(value)))


def _spell_inputs(dim_count: int, symbol_count: int) -> str:
    dims = join(map(AffineDimExpr.get, range(dim_count)))
    return f"({dims})[{join(map(AffineSymbolExpr.get, range(symbol_count)))}]"


class IntegerSet(Attribute):
    """The set and its attribute are one thing here."""

    _PATTERN = "affine_set<"

    @classmethod
    def get(
        cls,
        num_dims: int,
        num_symbols: int,
        exprs: Iterable[AffineExpr],
        eq_flags: Iterable[bool],
        context: Context | None = None,
    ) -> Self:
        pairs = zip(exprs, eq_flags, strict=True)
        constraints = join(
            f"{e} {'==' if is_equal else '>='} 0" for e, is_equal in pairs
        )
        return cls.parse(
            f"affine_set<{_spell_inputs(num_dims, num_symbols)} : ({constraints})>",
            context,
        )


class IntegerSetAttr:
    @staticmethod
    def get(integer_set: IntegerSet) -> IntegerSet:
        return integer_set


class AffineMapAttr(Attribute):
    _KIND = "map"

    @classmethod
    def get(cls, affine_map: "AffineMap") -> "AffineMapAttr":
        return affine_map.attribute

    @property
    def value(self) -> "AffineMap":
        return AffineMap(self)


@dataclass(frozen=True)
class AffineMap:
    attribute: AffineMapAttr

    @classmethod
    def get(
        cls,
        dim_count: int,
        symbol_count: int,
        exprs: Iterable[AffineExpr | int],
        context: Context | None = None,
    ) -> Self:
        text = (
            f"affine_map<{_spell_inputs(dim_count, symbol_count)} -> ({join(exprs)})>"
        )
        return cls(AffineMapAttr.parse(text, context))

    @classmethod
    def get_constant(cls, value: int, context: Context | None = None) -> Self:
        return cls.get(0, 0, [value])

    @classmethod
    def get_permutation(
        cls, permutation: Iterable[int], context: Context | None = None
    ) -> Self:
        results = [AffineDimExpr.get(dim) for dim in permutation]
        return cls.get(len(results), 0, results)

    @classmethod
    def get_identity(cls, n_dims: int, context: Context | None = None) -> Self:
        return cls.get_permutation(range(n_dims))

    @classmethod
    def get_minor_identity(
        cls, n_dims: int, n_results: int, context: Context | None = None
    ) -> Self:
        return cls.get(
            n_dims, 0, map(AffineDimExpr.get, range(n_dims - n_results, n_dims))
        )

    @property
    def n_dims(self) -> int:
        return int(self.attribute._parts["value"][0])

    @property
    def n_symbols(self) -> int:
        return int(self.attribute._parts["value"][1])

    @property
    def n_inputs(self) -> int:
        return self.n_dims + self.n_symbols

    @property
    def results(self) -> list[AffineExpr]:
        return [AffineExpr(f"({text})") for text in self.attribute._parts["value"][2]]

    def __str__(self) -> str:
        return str(self.attribute).removeprefix("affine_map<").removesuffix(">")
