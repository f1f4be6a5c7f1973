"""Rota's transform ops.

Beside its class, each has a function that reads as its syntax does, and in which any
number may be a param: `tile(matmul, [rows, 16], parallel=True)`.
"""

from collections.abc import Sequence
from typing import Unpack

from rota import ir
from rota.dialects._support import Number, Operand, Place, split_number
from rota.dialects.transform import _rota_gen as _gen
from rota.dialects.transform import any_op_t
from rota.dialects.transform._rota_gen import *


def tile(
    target: Operand,
    sizes: Sequence[Number],
    *,
    parallel: bool = False,
    fuse_inputs: bool = False,
    **place: Unpack[Place],
) -> ir.OpResultList:
    """Returns the tile, and then a loop for each size, or one if `parallel`."""
    loops = 1 if parallel else sum(split_number(size)[1] != 0 for size in sizes)
    types = [any_op_t()] * (1 + loops)
    return _gen.tile(
        target,
        sizes,
        parallel=parallel,
        fuse_inputs=fuse_inputs,
        results=types,
        **place,
    )
