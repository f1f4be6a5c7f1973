"""The linalg dialect.

Each named op has a function such as `matmul(a, b, outs=[c])`, and gets its body when
it is made.
"""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _linalg_gen as _gen
from rota.dialects._linalg_gen import *
from rota.dialects._support import (
    Number,
    Operand,
    Operands,
    Place,
    build_named,
    decorate_body,
    get_results,
    get_shaped_type,
    get_value,
    get_values,
    list_tensor_types,
    split_numbers,
)

_Decorator = Callable[[Callable[..., Any]], Any]


def _list_element_types(*groups: Operands) -> list[ir.Type]:
    types = [value.type for group in groups for value in get_values(group)]
    return [t.element_type if isinstance(t, ir.ShapedType) else t for t in types]


def fill_builtin_region(op: object) -> None:
    """Upstream needs this call. Here a named op has its body already."""


def generic(
    inputs: Operands,
    outputs: Operands,
    indexing_maps: Sequence[ir.AffineMap] | ir.Attribute,
    iterator_types: Sequence[_gen.IteratorType | str] | ir.Attribute,
    *,
    doc: str | None = None,
    library_call: str | None = None,
    **place: Unpack[Place],
) -> _Decorator:
    """Decorates a function from the operands' elements to those of the results."""
    op = _gen.GenericOp(
        list_tensor_types(outputs),
        inputs,
        outputs,
        indexing_maps,
        iterator_types,
        doc=doc,
        library_call=library_call,
        **place,
    )
    return decorate_body(op, _list_element_types(inputs, outputs), "linalg.yield")


def map(
    result: Sequence[ir.Type], inputs: Operands, init: Operand, **place: Unpack[Place]
) -> _Decorator:
    op = _gen.MapOp(result, inputs, init, **place)
    return decorate_body(op, _list_element_types(inputs, [init]), "linalg.yield")


def reduce(
    result: Sequence[ir.Type],
    inputs: Operands,
    inits: Operands,
    dimensions: Sequence[int],
    **place: Unpack[Place],
) -> _Decorator:
    op = _gen.ReduceOp(result, inputs, inits, dimensions, **place)
    return decorate_body(op, _list_element_types(inputs, inits), "linalg.yield")


def elementwise(
    *ins: Operand,
    outs: Operands,
    kind: _gen.ElementwiseKind | ir.Attribute,
    indexing_maps: Sequence[ir.AffineMap | ir.AffineMapAttr] | None = None,
    **place: Unpack[Place],
) -> Any:
    if indexing_maps is None:
        [init] = get_values(outs)
        indexing_maps = [ir.AffineMap.get_identity(get_shaped_type(init).rank)] * (
            len(ins) + 1
        )
    attributes = {"kind": kind, "indexing_maps": indexing_maps, **place}
    return build_named(_gen.ElementwiseOp, ins, outs, attributes)


def transpose(
    input: Operand,
    *,
    outs: Operands,
    permutation: Sequence[int],
    **place: Unpack[Place],
) -> Any:
    [init] = get_values(outs)
    return get_results(
        _gen.TransposeOp(list_tensor_types(outs), input, init, permutation, **place)
    )


def broadcast(
    input: Operand, *, outs: Operands, dimensions: Sequence[int], **place: Unpack[Place]
) -> Any:
    [init] = get_values(outs)
    return get_results(
        _gen.BroadcastOp(list_tensor_types(outs), input, init, dimensions, **place)
    )


def pack(
    source: Operand,
    dest: Operand,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[Number],
    *,
    padding_value: Operand | None = None,
    outer_dims_perm: Sequence[int] | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    return _gen.PackOp(
        source,
        dest,
        inner_dims_pos,
        *split_numbers(inner_tiles),
        padding_value=padding_value,
        outer_dims_perm=outer_dims_perm,
        results=[get_value(dest).type],
        **place,
    ).result


def unpack(
    source: Operand,
    dest: Operand,
    inner_dims_pos: Sequence[int],
    inner_tiles: Sequence[Number],
    *,
    outer_dims_perm: Sequence[int] | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    return _gen.UnPackOp(
        source,
        dest,
        inner_dims_pos,
        *split_numbers(inner_tiles),
        outer_dims_perm=outer_dims_perm,
        results=[get_value(dest).type],
        **place,
    ).result
