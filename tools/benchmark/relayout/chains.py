"""Long chains of relayout ops, whose compile time is measured.

Each repeats a round of ops that takes a 60x60 matrix to another, and does not cancel.
"""

from collections.abc import Sequence
from itertools import cycle, islice

# An op's text after its result's name, and that result's sizes.
Step = tuple[str, str]
START = "60x60"

_INTO = "ins({x} : {before}) outs({empty} : {after})"
_REPACKED = "inner_dims_pos = [0, 1] inner_tiles = [{}] into {{empty}}"


def _transpose(order: str, sizes: str) -> Step:
    return f"linalg.transpose {_INTO} permutation = [{order}]", sizes


def _pad(low: str, high: str, sizes: str) -> Step:
    region = "{{ ^bb0(%i: index, %j: index): tensor.yield {value} : f32 }}"
    text = f"tensor.pad {{x}} low[{low}] high[{high}] {region}"
    return text + " : {before} to {after}", sizes


def _slice(offsets: str, sizes: str) -> Step:
    window = f"[{offsets}] [{sizes.replace('x', ', ')}] [1, 1]"
    return f"tensor.extract_slice {{x}}{window} : {{before}} to {{after}}", sizes


def _reshape(op: str, rest: str, sizes: str) -> Step:
    return f"tensor.{op}_shape {{x}} {rest} : {{before}} into {{after}}", sizes


def _repack(op: str, tiles: str, sizes: str) -> Step:
    return (
        f"linalg.{op} {{x}} {_REPACKED.format(tiles)} : {{before}} -> {{after}}",
        sizes,
    )


_COPY = f"linalg.copy {_INTO} -> {{after}}", START

# Its indices stay affine, so they can stay as simple as one op's.
SHIFTS = [
    _pad("1, 0", "2, 3", "63x63"),
    _transpose("1, 0", "63x63"),
    _slice("1, 2", "61x60"),
    _slice("0, 0", START),
    _COPY,
]
# Each round divides the last one's indices again, so that a tree of them would double.
SHUFFLES = [
    _pad("1, 0", "3, 4", "64x64"),
    _reshape("expand", "[[0, 1], [2, 3]] output_shape [8, 8, 4, 16]", "8x8x4x16"),
    _transpose("2, 0, 3, 1", "4x8x16x8"),
    _reshape("collapse", "[[0, 1], [2, 3]]", "32x128"),
    _repack("pack", "4, 16", "8x8x4x16"),
    _transpose("2, 3, 0, 1", "4x16x8x8"),
    _repack("unpack", "8, 8", "32x128"),
    _reshape("collapse", "[[0, 1]]", "4096"),
    _reshape("expand", "[[0, 1]] output_shape [64, 64]", "64x64"),
    _slice("2, 1", START),
]


def write_chain(steps: Sequence[Step], length: int) -> str:
    lines = []
    before = first = f"tensor<{START}xf32>"
    for number, (text, sizes) in enumerate(islice(cycle(steps), length)):
        after = f"tensor<{sizes}xf32>"
        names = {"x": f"%v{number}", "empty": f"%e{number}", "value": f"%c{number}"}
        if "{empty}" in text:
            lines.append(f"%e{number} = tensor.empty() : {after}")
        if "{value}" in text:
            lines.append(f"%c{number} = arith.constant {number}.0 : f32")
        op = text.format(**names, before=before, after=after)
        lines.append(f"%v{number + 1} = {op}")
        before = after
    head = f"func.func @chain(%v0: {first}) -> {before} {{"
    return "\n".join([head, *lines, f"return %v{length} : {before} }}\n"])
