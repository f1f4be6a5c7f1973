"""The affine dialect."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _affine_gen as _gen
from rota.dialects._affine_gen import *
from rota.dialects._loops import Branch, SerialLoop
from rota.dialects._support import Operand, Operands, Place, get_values

_Bound = int | Operand | ir.AffineMap


def _split_bound(
    bound: _Bound, operands: Operands | None
) -> tuple[ir.AffineMap, list[ir.Value]]:
    if isinstance(bound, ir.AffineMap):
        return bound, get_values(operands)
    if isinstance(bound, Operand):
        return ir.AffineMap.get_identity(1), get_values([bound])
    return ir.AffineMap.get_constant(bound), []


class AffineForOp(SerialLoop, _gen.AffineForOp):
    def __init__(
        self,
        lower_bound: _Bound,
        upper_bound: _Bound,
        step: int | None = None,
        iter_args: Operands | None = None,
        *,
        lower_bound_operands: Operands | None = None,
        upper_bound_operands: Operands | None = None,
        **place: Unpack[Place],
    ) -> None:
        lower, lower_values = _split_bound(lower_bound, lower_bound_operands)
        upper, upper_values = _split_bound(upper_bound, upper_bound_operands)
        inits = get_values(iter_args)
        types = [init.type for init in inits]
        step = 1 if step is None else step
        _gen.AffineForOp.__init__(
            self, types, lower_values, upper_values, inits, lower, upper, step, **place
        )
        self.regions[0].blocks.append(ir.IndexType.get(), *types)


def for_(
    start: _Bound,
    stop: _Bound,
    step: int | None = None,
    iter_args: Operands | None = None,
    **place: Unpack[Place],
) -> Iterator[Any]:
    """As `scf.for_`."""
    return AffineForOp(start, stop, step, iter_args, **place)._enter_body(
        "affine.yield"
    )


class AffineIfOp(Branch, _gen.AffineIfOp):
    def __init__(
        self,
        cond: ir.Attribute,
        results_: Sequence[ir.Type] | None = None,
        *,
        cond_operands: Operands = (),
        has_else: bool = False,
        **place: Unpack[Place],
    ) -> None:
        _gen.AffineIfOp.__init__(self, results_ or (), cond_operands, cond, **place)
        self._add_blocks(has_else)
