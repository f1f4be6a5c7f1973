"""How an iteration reads a tensor, and adds what it read to its own tile."""

from dataclasses import dataclass, replace

from .builder import Span, Tensor, join
from .indices import bounds, is_static


@dataclass(frozen=True)
class Read:
    """`dims` gives, for each dimension of `source`, the dimension of the destination
    that it follows, or None if it is summed. A mirrored read takes the opposite tile."""

    source: Tensor
    dims: tuple
    mirrored: bool = False

    def aligned_with(self, tile):
        return self.dims == tuple(range(len(tile.shape)))


def aligned(source):
    return Read(source, tuple(range(len(source.shape))))


def any_read(b, source, shape):
    """Some read of `source` for a destination of `shape`."""
    dims = []
    for size in source.shape:
        equal = [d for d, other in enumerate(shape) if other == size and d not in dims]
        dims.append(b.pick([*equal, *equal, *equal, None]))
    return Read(source, tuple(dims), b.maybe("mirrored read", 0.3))


def window(scope, extent):
    """Some part of a dimension that is summed."""
    b, least = scope.b, bounds(extent)[0]
    if bounds(extent)[1] <= 16 and not b.maybe("window", 0.5):
        return Span(0, extent)
    size = b.between(1, min(least, 4))
    stride = 2 if 2 * size <= least and b.maybe("strided read", 0.3) else 1
    dropped = size == 1 and b.maybe("rank-reducing read", 0.5)
    return Span(scope.position(least - (size - 1) * stride), size, stride, dropped)


def narrow(scope, read, spans):
    """The part of `read` that the tile at `spans` needs."""
    kept = [d for d, span in enumerate(spans) if not span.dropped]
    if all(d is None for d in read.dims) and scope.b.maybe("unsliced read", 0.3):
        return read
    parts, dims = [], []
    for extent, d in zip(read.source.shape, read.dims, strict=True):
        part = window(scope, extent) if d is None else spans[d]
        if read.mirrored and d is not None:
            last = part.offset + (part.size - 1) * part.stride
            part = replace(part, offset=extent - 1 - last)
        parts.append(part)
        if not part.dropped:
            dims.append(None if d is None else kept.index(d))
    return Read(scope.b.slice(read.source, parts), tuple(dims))


def add_scalar(b, value, tile):
    return b.generic([], tile, lambda old: b.mix(old, value))


def add_by_generic(scope, read, tile):
    b, rank = scope.b, len(tile.shape)
    summed = list(range(rank, rank + read.dims.count(None)))
    unused = iter(summed)
    loops = [next(unused) if d is None else d for d in read.dims]

    def body(element, old):
        if not summed:
            return b.mix(old, element)
        # Each term has its own weight, so that two that swap places show.
        weight = b.constant(1, "i32")
        for loop in summed:
            index = b.define(f"linalg.index {loop} : index")
            weight = b.mix(weight, b.define(f"arith.index_cast {index} : index to i32"))
        term = b.define(f"arith.muli {element}, {weight} : i32")
        return b.define(f"arith.addi {old}, {term} : i32")

    return b.generic([(read.source, loops)], tile, body)


def add_by_gather(scope, read, tile):
    b, source = scope.b, read.source

    def body(old):
        at = [
            b.operand(scope.position(bounds(size)[0]))
            if d is None
            else b.define(f"linalg.index {d} : index")
            for size, d in zip(source.shape, read.dims, strict=True)
        ]
        return b.mix(
            old, b.define(f"tensor.extract {source}[{join(at)}] : {source.type}")
        )

    return b.generic([], tile, body)


def transfer_read(b, source, at, type):
    operands = f"{source}[{b.operands(at)}], {b.constant(1, 'i32')}"
    return b.define(f"vector.transfer_read {operands} : {source.type}, {type}")


def add_by_vector(scope, read, tile):
    b, source = scope.b, read.source
    small = all(is_static(size) and size <= 4 for size in tile.shape)
    if small and read.aligned_with(tile):
        type, origin = tile.type.replace("tensor", "vector"), [0] * len(tile.shape)
        terms = join(transfer_read(b, t, origin, type) for t in (source, tile))
        total = b.define(f"arith.subi {terms} : {type}")
        operands = f"{total}, {tile}[{b.operands(origin)}] : {type}, {tile.type}"
        return b.tensor(tile.shape, f"vector.transfer_write {operands}")
    # This read may run over the end, where it gets the padding.
    type = f"vector<{b.between(2, 4)}xi32>"
    at = [scope.position(bounds(size)[0]) for size in source.shape]
    row = transfer_read(b, source, at, type)
    return add_scalar(
        b, b.define(f"vector.reduction <add>, {row} : {type} into i32"), tile
    )


def add_on_some_workers(scope, read, tile):
    b = scope.b
    parity = b.operands([scope.variables[-1] % 2, 0])
    condition = b.define(f"arith.cmpi eq, {parity} : index")
    result = Tensor(next(b.names), tile.shape)
    with b.region(f"{result} = scf.if {condition} -> {tile.type}"):
        b.emit(f"scf.yield {add_by_generic(scope, read, tile).typed}")
    with b.region("else"):
        b.emit(f"scf.yield {tile.typed}")
    return result


def add(scope, read, tile):
    """Returns `tile`, updated with a read that was narrowed to it."""
    b = scope.b
    if b.maybe("tensor.extract", 0.1):
        return add_scalar(b, scope.element(read.source), tile)
    if b.maybe("gather", 0.07):
        return add_by_gather(scope, read, tile)
    if read.dims and b.maybe("vector transfer", 0.12):
        return add_by_vector(scope, read, tile)
    if b.maybe("read in a branch", 0.05):
        return add_on_some_workers(scope, read, tile)
    return add_by_generic(scope, read, tile)


def overwrite(scope, reads, tile):
    """Returns `tile` with none of its old elements, and the reads that are left."""
    b = scope.b
    if reads and reads[0].aligned_with(tile) and b.pick([True, True, False]):
        operands = f"ins({reads[0].source.typed}) outs({tile.typed})"
        return b.tensor(tile.shape, f"linalg.copy {operands} -> {tile.type}"), reads[1:]
    return b.fill(scope.scalar(), tile), reads
