"""The tensor dialect."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _tensor_gen as _gen
from rota.dialects._slices import Numbers, split_slice
from rota.dialects._support import (
    Number,
    Operand,
    Operands,
    Place,
    decorate_body,
    get_shaped_type,
    split_numbers,
)
from rota.dialects._tensor_gen import *


class EmptyOp(_gen.EmptyOp):
    def __init__(
        self,
        sizes: Sequence[Number],
        element_type: ir.Type,
        *,
        encoding: ir.Attribute | None = None,
        **place: Unpack[Place],
    ) -> None:
        dynamic, shape = split_numbers(sizes)
        type = ir.RankedTensorType.get(shape or (), element_type, encoding)
        super().__init__(type, dynamic, **place)


def empty(
    sizes: Sequence[Number],
    element_type: ir.Type,
    *,
    encoding: ir.Attribute | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    return EmptyOp(sizes, element_type, encoding=encoding, **place).result


def extract_slice(
    result: ir.Type | None,
    source: Operand,
    offsets: Numbers,
    sizes: Numbers,
    strides: Numbers = None,
    static_offsets: Sequence[int] | None = None,
    static_sizes: Sequence[int] | None = None,
    static_strides: Sequence[int] | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    """A list with no static twin mixes integers and values. `result` may be None."""
    lists = split_slice(
        offsets, sizes, strides, (static_offsets, static_sizes, static_strides)
    )
    result = result or ir.RankedTensorType.get(
        lists[4], get_shaped_type(source).element_type
    )
    return _gen.ExtractSliceOp(result, source, *lists, **place).result


def insert_slice(
    source: Operand,
    dest: Operand,
    offsets: Numbers,
    sizes: Numbers,
    strides: Numbers = None,
    static_offsets: Sequence[int] | None = None,
    static_sizes: Sequence[int] | None = None,
    static_strides: Sequence[int] | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    lists = split_slice(
        offsets, sizes, strides, (static_offsets, static_sizes, static_strides)
    )
    return _gen.InsertSliceOp(source, dest, *lists, **place).result


def parallel_insert_slice(
    source: Operand,
    dest: Operand,
    offsets: Numbers,
    sizes: Numbers,
    strides: Numbers = None,
    static_offsets: Sequence[int] | None = None,
    static_sizes: Sequence[int] | None = None,
    static_strides: Sequence[int] | None = None,
    **place: Unpack[Place],
) -> _gen.ParallelInsertSliceOp:
    lists = split_slice(
        offsets, sizes, strides, (static_offsets, static_sizes, static_strides)
    )
    return _gen.ParallelInsertSliceOp(source, dest, *lists, **place)


def generate(
    result: ir.RankedTensorType, dynamic_extents: Operands = (), **place: Unpack[Place]
) -> Callable[[Callable[..., Any]], Any]:
    """Decorates a function from an element's indices to its value."""
    op = _gen.GenerateOp(result, dynamic_extents, **place)
    return decorate_body(op, [ir.IndexType.get()] * result.rank, "tensor.yield")
