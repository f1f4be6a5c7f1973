"""Decorators that make a Python function the body of a transform op."""

from collections.abc import Callable, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects._support import Operand, Place, fill_block
from rota.dialects.transform import ApplyPatternsOp, NamedSequenceOp, any_op_t


def named_sequence(
    sym_name: str = "__transform_main",
    input_types: Sequence[ir.Type] | None = None,
    result_types: Sequence[ir.Type] = (),
    *,
    arg_attrs: object = None,
    **place: Unpack[Place],
) -> Callable[[Callable[..., Any]], NamedSequenceOp]:
    """By default it is the entry point, and takes one handle that it only reads."""
    types = [any_op_t()] if input_types is None else input_types
    if arg_attrs is None:
        arg_attrs = [{"transform.readonly": ir.UnitAttr.get()}] * len(types)

    def decorate(body: Callable[..., Any]) -> NamedSequenceOp:
        op = NamedSequenceOp(
            sym_name, types, result_types, arg_attrs=arg_attrs, **place
        )
        fill_block(op.body, body, "transform.yield", op.location)
        return op

    return decorate


def apply_patterns(
    target: Operand, apply_cse: bool = False, **place: Unpack[Place]
) -> Callable[[Callable[[], object]], ApplyPatternsOp]:
    def decorate(body: Callable[[], object]) -> ApplyPatternsOp:
        op = ApplyPatternsOp(target, apply_cse, **place)
        with ir.InsertionPoint(op.patterns):
            body()
        return op

    return decorate
