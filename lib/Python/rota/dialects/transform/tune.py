"""Knobs, which `-D` selects and `rota tune` searches."""

from collections.abc import Sequence
from typing import Unpack

from rota import ir
from rota.dialects._support import Number, Place, split_number
from rota.dialects.transform import _tune_gen as _gen
from rota.dialects.transform._tune_gen import *


class KnobOp(_gen.KnobOp):
    def __init__(
        self,
        result: ir.Type,
        name: str,
        options: object,
        *,
        selected: object = None,
        default: str | int | None = None,
        **place: Unpack[Place],
    ) -> None:
        """`options` is a list or a `range`, and `default` an expression."""
        if isinstance(options, range) and options.step > 0:
            options = {
                "start": options.start,
                "stop": options.stop,
                "step": options.step,
            }
        super().__init__(result, name, options, selected=selected, **place)
        if default is not None:
            self.attributes["default"] = str(default)


def knob(
    result: ir.Type,
    name: str,
    options: object,
    *,
    selected: object = None,
    default: str | int | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    return KnobOp(
        result, name, options, selected=selected, default=default, **place
    ).result


class AlternativesOp(_gen.AlternativesOp):
    def __init__(
        self,
        results: Sequence[ir.Type],
        name: str,
        num_alternatives: int,
        *,
        selected_region: Number | None = None,
        **place: Unpack[Place],
    ) -> None:
        param, number = split_number(selected_region)
        super().__init__(
            results,
            name,
            num_alternatives,
            selected_region_attr=None if param else number,
            selected_region_param=param,
            **place,
        )
        for region in self.regions:
            region.blocks.append()


alternatives = AlternativesOp
