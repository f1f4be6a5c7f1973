"""The transform ops for linalg.

Where an op takes `*types_and_operands`, the types of its results may be left out.
"""

from collections.abc import Sequence
from typing import Any, Self, Unpack

from rota import ir
from rota.dialects._support import (
    Number,
    Operand,
    Place,
    get_value,
    split_number,
    split_numbers,
    with_result_types,
)
from rota.dialects.transform import _structured_gen as _gen
from rota.dialects.transform import any_op_t
from rota.dialects.transform._structured_gen import *


class MatchOp(_gen.MatchOp):
    @classmethod
    def match_op_names(
        cls, *type_target_and_names: Any, **place: Unpack[Place]
    ) -> Self:
        type, target, names = with_result_types(type_target_and_names, 1)
        return cls(
            type, target, ops=[names] if isinstance(names, str) else names, **place
        )


def _split_loop_types(
    arguments: Sequence[Any], count: int
) -> tuple[list[ir.Type], ir.Value]:
    """Reads a target, before which may stand one type for all loops, or a list."""
    *given, target = arguments
    types = given[0] if given else any_op_t()
    return [types] * count if isinstance(types, ir.Type) else list(types), get_value(
        target
    )


class TileUsingForOp(_gen.TileUsingForOp):
    def __init__(
        self,
        *types_and_operands: Any,
        sizes: Sequence[Number] = (),
        interchange: Sequence[int] | None = None,
        **place: Unpack[Place],
    ) -> None:
        dynamic, static = split_numbers(sizes)
        loops, target = _split_loop_types(
            types_and_operands, sum(s != 0 for s in static or ())
        )
        super().__init__(
            target.type,
            loops,
            target,
            dynamic,
            static_sizes=static,
            interchange=interchange,
            scalable_sizes=[False] * len(sizes),
            **place,
        )


class FuseOp(_gen.FuseOp):
    def __init__(
        self,
        *types_and_operands: Any,
        tile_sizes: Sequence[Number] = (),
        tile_interchange: Sequence[Number] = (),
        apply_cleanup: bool = False,
        use_forall: bool = False,
        **place: Unpack[Place],
    ) -> None:
        sizes, static_sizes = split_numbers(tile_sizes)
        order, static_order = split_numbers(tile_interchange)
        count = 1 if use_forall else sum(size != 0 for size in static_sizes or ())
        loops, target = _split_loop_types(types_and_operands, count)
        super().__init__(
            target.type,
            loops,
            target,
            sizes,
            order,
            static_tile_sizes=static_sizes,
            static_tile_interchange=static_order,
            apply_cleanup=apply_cleanup,
            use_forall=use_forall,
            **place,
        )


def _split_packed(numbers: Sequence[Number] | Operand | None) -> tuple[Any, Any, Any]:
    """The values, the integers, or else the one param that holds the whole list."""
    if isinstance(numbers, ir.Value | ir.Operation | ir.OpView):
        return [], None, numbers
    return *split_numbers(numbers), None


class TileUsingForallOp(_gen.TileUsingForallOp):
    def __init__(
        self,
        *types_and_operands: Any,
        num_threads: Sequence[Number] | Operand | None = None,
        tile_sizes: Sequence[Number] | Operand | None = None,
        mapping: object = None,
        **place: Unpack[Place],
    ) -> None:
        threads, static_threads, packed_threads = _split_packed(num_threads)
        sizes, static_sizes, packed_sizes = _split_packed(tile_sizes)
        tiled, loop, target = with_result_types(types_and_operands, 2)
        super().__init__(
            tiled,
            loop,
            target,
            threads,
            sizes,
            packed_num_threads=packed_threads,
            packed_tile_sizes=packed_sizes,
            static_num_threads=static_threads,
            static_tile_sizes=static_sizes,
            mapping=mapping,
            **place,
        )


class VectorizeOp(_gen.VectorizeOp):
    def __init__(
        self,
        target: Operand,
        vector_sizes: Sequence[Number] | None = None,
        **keywords: Any,
    ) -> None:
        dynamic, static = split_numbers(vector_sizes)
        if static and "static_vector_sizes" not in keywords:
            keywords |= {
                "static_vector_sizes": static,
                "scalable_sizes": [False] * len(static),
            }
        super().__init__(target, dynamic, **keywords)


class PadOp(_gen.PadOp):
    def __init__(
        self,
        target: Operand,
        *,
        pad_to_multiple_of: Sequence[Number] | None = None,
        **keywords: Any,
    ) -> None:
        dynamic, static = split_numbers(pad_to_multiple_of)
        arguments = with_result_types([target, dynamic], 3)
        super().__init__(*arguments, static_pad_to_multiple_of=static, **keywords)


class SplitOp(_gen.SplitOp):
    def __init__(
        self, target: Operand, dimension: int, chunk_sizes: Number, **keywords: Any
    ) -> None:
        dynamic, static = split_number(chunk_sizes)
        type = get_value(target).type
        super().__init__(
            type, target, dimension, static, dynamic_chunk_sizes=dynamic, **keywords
        )


class MultiTileSizesOp(_gen.MultiTileSizesOp):
    def __init__(self, result_type: ir.Type, target: Operand, **keywords: Any) -> None:
        super().__init__(result_type, result_type, result_type, target, **keywords)
