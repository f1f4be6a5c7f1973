"""The memref dialect."""

import re
from collections.abc import Sequence
from typing import Unpack

from rota import ir
from rota.dialects import _memref_gen as _gen
from rota.dialects._memref_gen import *
from rota.dialects._slices import split_slice
from rota.dialects._support import DYNAMIC, Number, Operand, Place, get_value


def _multiply(left: int, right: int) -> int:
    if 0 in (left, right):
        return 0
    return DYNAMIC if DYNAMIC in (left, right) else left * right


def _get_layout(type: ir.MemRefType) -> tuple[list[int], int]:
    """The strides and the offset."""
    if isinstance(type.layout, ir.StridedLayoutAttr):
        words = re.findall(r"-?\d+|\?", str(type.layout))
        numbers = [DYNAMIC if word == "?" else int(word) for word in words]
        return numbers[: type.rank], sum(numbers[type.rank :])
    if type.layout != ir.AffineMap.get_identity(type.rank).attribute:
        raise ValueError(f"a view of {type} needs a result_type")
    strides = [1]
    for size in reversed(type.shape):
        strides.insert(0, _multiply(size, strides[0]))
    return strides[1:], 0


def subview(
    source: Operand,
    offsets: Sequence[Number],
    sizes: Sequence[Number],
    strides: Sequence[Number] | None = None,
    *,
    result_type: ir.MemRefType | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    """The lists mix integers and values."""
    lists = split_slice(offsets, sizes, strides)
    if result_type is None:
        type = ir.MemRefType(get_value(source).type)
        steps, start = _get_layout(type)
        terms = [start, *map(_multiply, lists[3], steps)]
        layout = ir.StridedLayoutAttr.get(
            DYNAMIC if DYNAMIC in terms else sum(terms), map(_multiply, lists[5], steps)
        )
        result_type = ir.MemRefType.get(
            lists[4], type.element_type, layout, type.memory_space
        )
    return _gen.SubViewOp(result_type, source, *lists, **place).result
