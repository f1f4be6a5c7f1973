"""Each kind of relayout at any size, as a payload and as NumPy would do it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark.cases import workload

Array = NDArray[Any]
Sizes = tuple[int, ...]

DTYPES = {"f32": "float32", "f16": "float16", "i8": "int8"}


@dataclass(frozen=True)
class Problem:
    # One function, from one tensor to another.
    payload: str
    shape: Sizes
    result_shape: Sizes
    # Takes the input and the result.
    solve: Callable[[Array, Array], object]
    element: str = "f32"
    # Whether the kernel takes every size of the input at the call.
    dynamic: bool = False
    # The part of the input that the result needs.
    needed: tuple[slice, ...] = ()

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(DTYPES[self.element])

    @property
    def dimensions(self) -> str:
        return "x".join(map(str, self.shape))


def _resize(name: str, sizes: dict[int, int]) -> str:
    # The digits of `f32`, `d0` and `1.5` are no sizes.
    return re.sub(
        r"(?<![a-wyz\d.])\d+(?![\d.])",
        lambda number: str(sizes.get(int(number[0]), number[0])),
        workload(name).read_text(),
    )


def source_side(tiles: int, tile: int) -> Problem:
    """relayout_source, which has 125 tiles of 32 along each side."""
    side = tiles * tile
    sizes = {4000: side, 3996: side - 4, 3998: side - 2, 125: tiles, 32: tile}
    sizes |= {15625: tiles**2, 1024: tile**2}
    needed = slice(3, -1), slice(1, -1)

    def solve(x: Array, result: Array) -> None:
        padded = np.pad(x[needed], [(0, 4), (0, 2)], constant_values=1.5)
        moved = padded.reshape(tiles, tile, tiles, tile).swapaxes(1, 2)
        np.add(moved, moved, out=result.reshape(moved.shape))

    payload = _resize("relayout_source", sizes)
    return Problem(payload, (side, side), (tiles**2, tile**2), solve, needed=needed)


def result_side(heads: int, rows: int, width: int) -> Problem:
    """relayout_result, which has 16 batches of 16 heads, each 500x64."""
    sizes = {16: heads, 500: rows, 64: width}
    sizes |= {1024: heads * width, 256: heads**2, 512: rows + 12}

    def solve(x: Array, result: Array) -> None:
        moved = x.reshape(heads, rows, heads, width).swapaxes(1, 2)
        padded = result.reshape(heads, heads, -1, width)
        np.add(moved, moved, out=padded[:, :, 2:-10])
        padded[:, :, :2] = padded[:, :, -10:] = -1

    shapes = (heads, rows, heads * width), (heads**2, rows + 12, width)
    return Problem(_resize("relayout_result", sizes), *shapes, solve)


def permutation(
    shape: Sizes, order: Sizes, element: str = "f32", *, dynamic: bool = False
) -> Problem:
    """A `linalg.transpose` alone, as in the workload `transpose`."""
    result_shape = tuple(shape[d] for d in order)
    before, after = (
        f"tensor<{''.join('?x' if dynamic else f'{n}x' for n in sizes)}{element}>"
        for sizes in (shape, result_shape)
    )
    unknown = order if dynamic else ()
    queries = "".join(
        f"  %c{d} = arith.constant {d} : index\n"
        f"  %n{d} = tensor.dim %input, %c{d} : {before}\n"
        for d in unknown
    )
    payload = f"""\
func.func @transpose(%input: {before}) -> {after} {{
{queries}  %empty = tensor.empty({", ".join(f"%n{d}" for d in unknown)}) : {after}
  %out = linalg.transpose ins(%input : {before}) outs(%empty : {after})
      permutation = {list(order)}
  return %out : {after}
}}
"""

    def solve(x: Array, result: Array) -> None:
        np.copyto(result, x.transpose(order))

    return Problem(payload, shape, result_shape, solve, element, dynamic)


_DYNAMIC_TILES = """\
!matrix = tensor<?x?xf32>
!split = tensor<?x32x?x32xf32>
!tiles = tensor<?x?x32x32xf32>
func.func @tiles(%input: !matrix) -> tensor<?x1024xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fill = arith.constant 1.5 : f32
  %rows = tensor.dim %input, %c0 : !matrix
  %columns = tensor.dim %input, %c1 : !matrix
  %m = affine.apply affine_map<()[n] -> (n ceildiv 32)>()[%rows]
  %n = affine.apply affine_map<()[n] -> (n ceildiv 32)>()[%columns]
  %below = affine.apply affine_map<()[n] -> (n ceildiv 32 * 32 - n)>()[%rows]
  %right = affine.apply affine_map<()[n] -> (n ceildiv 32 * 32 - n)>()[%columns]
  %padded = tensor.pad %input low[0, 0] high[%below, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : !matrix to !matrix
  %split = tensor.expand_shape %padded [[0, 1], [2, 3]]
      output_shape [%m, 32, %n, 32] : !matrix into !split
  %empty = tensor.empty(%m, %n) : !tiles
  %tiles = linalg.transpose ins(%split : !split) outs(%empty : !tiles)
      permutation = [0, 2, 1, 3]
  %out = tensor.collapse_shape %tiles [[0, 1], [2, 3]] : !tiles into tensor<?x1024xf32>
  return %out : tensor<?x1024xf32>
}
"""


def dynamic_tiles(rows: int, columns: int) -> Problem:
    """Pads a matrix of any size, and lays it out in tiles of 32x32."""
    m, n = -(-rows // 32), -(-columns // 32)

    def solve(x: Array, result: Array) -> None:
        padded = np.pad(x, [(0, -rows % 32), (0, -columns % 32)], constant_values=1.5)
        moved = padded.reshape(m, 32, n, 32).swapaxes(1, 2)
        np.copyto(result.reshape(moved.shape), moved)

    return Problem(_DYNAMIC_TILES, (rows, columns), (m * n, 1024), solve, dynamic=True)
