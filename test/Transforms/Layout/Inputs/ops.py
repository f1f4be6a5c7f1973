"""Writes each op from its parameters, as a front end would, with its formula in NumPy."""

import math
from dataclasses import replace

import numpy as np
from Inputs import arrays
from Inputs.builder import Index, Tensor, join


def _structured(b, name, inputs, out, attributes, formula):
    operands = (
        f"{join(inputs)} : {join(getattr(x, 'type', out.element) for x in inputs)}"
    )
    text = f"linalg.{name} ins({operands}) outs({out.typed}) {attributes}"
    return b.define(replace(out, name=b.name()), text, formula)


def fill(b, sizes, element):
    out, scalar = b.empty(sizes, element), b.scalar(element)
    array = np.full(out.shape, scalar.value)
    return _structured(b, "fill", [scalar], out, f"-> {out.type}", lambda _: array)


def matmul(b, left, right):
    out = fill(b, [b.size(left, 0), b.size(right, 1)], "i32")

    def formula(v):
        return v[out] + v[left].astype("i4") @ v[right].astype("i4")

    return _structured(b, "matmul", [left, right], out, f"-> {out.type}", formula)


def generic(b, inputs, out, maps, body, formula):
    """Each map lists loops. `body` computes %y from %x0, %x1 and %out, or is empty."""
    loops = range(1 + max(max(dims, default=0) for dims in maps))
    space = join(f"d{loop}" for loop in loops)
    texts = [f"affine_map<({space}) -> ({join(f'd{d}' for d in m)})>" for m in maps]
    kinds = ['"parallel"' if loop in maps[-1] else '"reduction"' for loop in loops]
    scalars = join(f"%x{number}: {x.element}" for number, x in enumerate(inputs))
    lines = [*body, f"linalg.yield {'%y' if body else '%x0'} : {out.element}"]
    name = (
        f"generic {{indexing_maps = [{join(texts)}], iterator_types = [{join(kinds)}]}}"
    )
    region = join([f"{{\n^bb0({scalars}, %out: {out.element}):", *lines], "\n  ")
    return _structured(b, name, inputs, out, f"{region}\n}} -> {out.type}", formula)


def copy(b, x, element):
    out = b.empty(b.sizes(x), element)

    def formula(v):
        return arrays.convert(v[x], element)

    return _structured(b, "copy", [x], out, f"-> {out.type}", formula)


def invert(permutation):
    return [permutation.index(position) for position in range(len(permutation))]


def transpose(b, x, permutation):
    out = b.empty([b.size(x, d) for d in permutation], x.element)

    def formula(v):
        return v[x].transpose(permutation)

    if b.chance(0.5):
        order = f"permutation = {permutation}"
        return _structured(b, "transpose", [x], out, order, formula)
    identity = list(range(x.rank))
    loops = b.random.choice([identity, invert(permutation), b.shuffled(identity)])
    return generic(b, [x], out, [loops, [loops[d] for d in permutation]], [], formula)


def broadcast(b, x, sizes, added):
    out = b.empty(sizes, x.element)

    def formula(v):
        return np.broadcast_to(np.expand_dims(v[x], tuple(added)), out.shape)

    return _structured(b, "broadcast", [x], out, f"dimensions = {added}", formula)


def _reshape(b, x, y, text):
    return b.define(y, text, lambda v: v[x].reshape(y.shape))


def expand(b, x, groups, sizes):
    y = b.tensor(sizes, x.element)
    dynamic = tuple(any(y.dynamic[d] for d in group) for group in groups)
    if dynamic != tuple(x.dynamic):
        x = cast(b, x, dynamic)
    shape = f"output_shape [{join(sizes)}] : {x.type} into {y.type}"
    return _reshape(b, x, y, f"tensor.expand_shape {x} {groups} {shape}")


def collapse(b, x, groups):
    shape = tuple(math.prod(x.shape[d] for d in group) for group in groups)
    dynamic = tuple(any(x.dynamic[d] for d in group) for group in groups)
    y = Tensor(b.name(), shape, dynamic, x.element)
    return _reshape(
        b, x, y, f"tensor.collapse_shape {x} {groups} : {x.type} into {y.type}"
    )


def cast(b, x, dynamic):
    y = replace(x, name=b.name(), dynamic=tuple(dynamic))
    return _reshape(b, x, y, f"tensor.cast {x.typed} to {y.type}")


def brackets(b, window, tensor):
    """A window has an offset, a size and a stride for each dimension of `tensor`."""
    window = list(window)
    for d, (offset, size, stride) in enumerate(window):
        # MLIR wants even an empty slice to start and end at an element, if it can tell.
        ends = max(offset.number, offset.number - stride.number)
        if size.number == 0 and ends >= tensor.shape[d] and not tensor.dynamic[d]:
            window[d] = b.unknown(offset.number), size, stride
    return join((f"[{join(part)}]" for part in zip(*window, strict=True)), " ")


def extract(b, x, window, dropped=()):
    sizes = [size for d, (_, size, _) in enumerate(window) if d not in dropped]
    y = b.tensor(sizes, x.element)
    text = f"tensor.extract_slice {x}{brackets(b, window, x)} : {x.type} to {y.type}"
    return b.define(y, text, lambda v: v[x][arrays.places(window)].reshape(y.shape))


def insert(b, x, into, window):
    place = f"{into}{brackets(b, window, into)} : {x.type} into {into.type}"
    y = replace(into, name=b.name())
    text = f"tensor.insert_slice {x} into {place}"
    return b.define(y, text, lambda v: arrays.insert(v[x], v[into], window))


def _padding(b, x, by_index):
    """The lines of a pad's region, and what it yields for each element of `x`."""
    if by_index:
        first, second = (b.random.randrange(x.rank) for _ in range(2))
        lines = [f"%sum = arith.addi %i{first}, %i{second} : index"]
        lines += ["%odd = arith.addi %sum, %i0 : index"]
        indices = np.indices(x.shape)
        value = indices[first] + indices[second] + indices[0]
        if x.element in arrays.FLOATS:
            value = value.astype("i1")
            lines += ["%whole = arith.index_cast %odd : index to i8"]
            lines += [f"%y = arith.sitofp %whole : i8 to {x.element}"]
        else:
            lines += [f"%y = arith.index_cast %odd : index to {x.element}"]
        return [*lines, f"tensor.yield %y : {x.element}"], arrays.convert(
            value, x.element
        )
    if b.chance(0.5):
        scalar = b.literal(x.element)
        lines = [f"%y = arith.constant {scalar}", f"tensor.yield %y : {x.element}"]
    else:
        scalar = b.scalar(x.element)
        lines = [f"tensor.yield {scalar} : {x.element}"]
    return lines, np.full(x.shape, scalar.value)


def pad(b, x, low, high, by_index=False):
    parts = list(zip(x.shape, x.dynamic, low, high, strict=True))
    shape = tuple(n + before.number + after.number for n, _, before, after in parts)
    dynamic = tuple(
        bool(d or before.name or after.name) for _, d, before, after in parts
    )
    y = Tensor(b.name(), shape, dynamic, x.element)
    head = f"{{\n^bb0({join(f'%i{d}: index' for d in range(x.rank))}):"
    lines, padding = _padding(b, y, by_index)
    region = join([head, *lines], "\n  ")
    amounts = f"low[{join(low)}] high[{join(high)}]"
    text = f"tensor.pad {x} {amounts} {region}\n}} : {x.type} to {y.type}"
    window = [(before, Index(n), Index(1)) for n, _, before, _ in parts]
    return b.define(y, text, lambda v: arrays.insert(v[x], padding, window))


def _repack(b, head, x, out, tiles, outer, function, last):
    order = f"outer_dims_perm = {outer} " if outer else ""
    tiling = f"inner_dims_pos = {list(tiles)} inner_tiles = [{join(tiles.values())}]"
    text = f"{head} {order}{tiling} into {out} : {x.type} -> {out.type}"
    numbers = {d: tile.number for d, tile in tiles.items()}
    y = replace(out, name=b.name())
    return b.define(y, text, lambda v: function(v[x], numbers, outer, last))


def pack(b, x, tiles, outer, padded):
    """`tiles` maps dimensions to tile sizes. `outer` is a permutation, or None."""
    sizes = b.sizes(x)
    for dimension, tile in tiles.items():
        sizes[dimension] = b.calculate("ceildivsi", sizes[dimension], tile)
    sizes = [sizes[d] for d in outer or range(x.rank)]
    out = b.empty([*sizes, *tiles.values()], x.element)
    head, value = f"linalg.pack {x}", 0
    if padded:
        scalar = b.scalar(x.element)
        head, value = f"{head} padding_value({scalar} : {x.element})", scalar.value
    return _repack(b, head, x, out, tiles, outer, arrays.pack, value)


def unpack(b, x, tiles, outer, sizes):
    head, out = f"linalg.unpack {x}", b.empty(sizes, x.element)
    return _repack(b, head, x, out, tiles, outer, arrays.unpack, out.shape)


def concat(b, inputs, dimension):
    first = inputs[0]
    shape, dynamic = list(first.shape), list(first.dynamic)
    shape[dimension] = sum(x.shape[dimension] for x in inputs)
    dynamic[dimension] = any(x.dynamic[dimension] for x in inputs)
    y = Tensor(b.name(), tuple(shape), tuple(dynamic), first.element)
    types = f"({join(x.type for x in inputs)}) -> {y.type}"
    text = f"tensor.concat dim({dimension}) {join(inputs)} : {types}"
    return b.define(
        y, text, lambda v: np.concatenate([v[x] for x in inputs], dimension)
    )


def whole(sizes):
    return [(Index(0), size, Index(1)) for size in sizes]
