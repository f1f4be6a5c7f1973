"""Turns Python values into the attributes that ODS asks for."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, TypeVar

from rota.ir._affine import AffineMap
from rota.ir._attributes import (
    ArrayAttr,
    Attribute,
    BoolAttr,
    DenseBoolArrayAttr,
    DenseI32ArrayAttr,
    DenseI64ArrayAttr,
    DictAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from rota.ir._types import Type

_Builder = TypeVar("_Builder", bound=Callable[..., Attribute])

_builders: dict[str, Callable[..., Attribute]] = {}


def make_attribute(value: object) -> Attribute:
    """The attribute that a value most plainly stands for."""
    match value:
        case Attribute():
            return value
        case bool():
            return BoolAttr.get(value)
        case Integral():
            return Attribute.parse(str(int(value)))
        case Real():
            return FloatAttr.get(Type.parse("f64"), float(value))
        case str():
            return StringAttr.get(value)
        case Type():
            return TypeAttr.get(value)
        case AffineMap():
            return value.attribute
        case Mapping():
            return DictAttr.get({key: make_attribute(v) for key, v in value.items()})
        case Iterable():
            return ArrayAttr.get(map(make_attribute, value))
    raise TypeError(f"{value!r} stands for no attribute")


def register_attribute_builder(
    kind: str, replace: bool = False
) -> Callable[[_Builder], _Builder]:
    """Decorates a function of a value and a `context`. The first for a kind counts."""

    def register(builder: _Builder) -> _Builder:
        if replace or kind not in _builders:
            _builders[kind] = builder
        return builder

    return register


class AttrBuilder:
    """Looks builders up by the name of an attribute's definition in ODS."""

    @staticmethod
    def contains(attribute_kind: str) -> bool:
        return attribute_kind in _builders

    @staticmethod
    def get(attribute_kind: str) -> Callable[..., Attribute]:
        return _builders[attribute_kind]


def _add(kind: str, build: Callable[[Any], Attribute]) -> None:
    _builders[kind] = lambda value, context=None: build(value)


def add_array_builder(kind: str, element: str) -> None:
    """The generated modules call this for each typed array that they use."""

    def build_element(value: object) -> Attribute:
        if element in _builders and not isinstance(value, Attribute):
            return _builders[element](value, None)
        return make_attribute(value)

    _add(kind, lambda values: ArrayAttr.get(map(build_element, values)))


def _add_number(kind: str, type: str) -> None:
    get = FloatAttr.get if type.startswith("f") else IntegerAttr.get
    _add(f"{kind}Attr", lambda value: get(Type.parse(type), value))


# Where `make_attribute` would do, a kind needs no builder.
for _name in (
    "I1",
    "I8",
    "I16",
    "I32",
    "SI32",
    "SI64",
    "UI32",
    "UI64",
    "F32",
    "F64",
    "Index",
):
    _add_number(_name, _name.lower())
_add("BoolAttr", BoolAttr.get)
_add("DenseBoolArrayAttr", DenseBoolArrayAttr.get)
_add("DenseI32ArrayAttr", DenseI32ArrayAttr.get)
_add("DenseI64ArrayAttr", DenseI64ArrayAttr.get)
_add("SymbolRefAttr", SymbolRefAttr.get)
_add("FlatSymbolRefAttr", SymbolRefAttr.get)
_add(
    "I32ElementsAttr",
    lambda v: Attribute.parse(f"dense<{list(v)}> : tensor<{len(v)}xi32>"),
)
