"""The arith dialect."""

from numbers import Real
from typing import Any, Self, Unpack

from rota import ir
from rota.dialects import _arith_gen as _gen
from rota.dialects._arith_gen import *
from rota.dialects._support import Place


def _make_value(type: ir.Type | None, value: Any) -> ir.Attribute:
    if isinstance(value, ir.Attribute):
        return value
    if type is None:
        raise TypeError("a constant needs a type, unless its value is an attribute")
    if not isinstance(type, ir.ShapedType):
        kind = ir.FloatAttr if isinstance(type, ir.FloatType) else ir.IntegerAttr
        return kind.get(type, value)
    if isinstance(value, Real):
        return ir.DenseElementsAttr.get_splat(
            type, _make_value(type.element_type, value)
        )
    return ir.DenseElementsAttr.get(value, type=type)


class ConstantOp(_gen.ConstantOp):
    def __init__(
        self, result: ir.Type | None, value: Any, **place: Unpack[Place]
    ) -> None:
        """`value` is a number, an array or an attribute."""
        value = _make_value(result, value)
        super().__init__(value, results=[result or value.type], **place)

    @classmethod
    def create_index(cls, value: int, **place: Unpack[Place]) -> Self:
        return cls(ir.IndexType.get(), value, **place)

    @property
    def type(self) -> ir.Type:
        return self.result.type

    @property
    def literal_value(self) -> int | float:
        value = self.attributes["value"]
        if not isinstance(value, ir.IntegerAttr | ir.FloatAttr | ir.BoolAttr):
            raise ValueError(f"{value} is no number")
        return value.value


def constant(result: ir.Type | None, value: Any, **place: Unpack[Place]) -> ir.OpResult:
    return ConstantOp(result, value, **place).result
