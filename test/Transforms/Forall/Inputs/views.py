"""The ops that stand before, between and after loops.

Each makes a tensor of `shape` from what `produce` gives for another shape. It returns
None, before it calls `produce`, if it cannot make that shape.
"""

from .builder import Span, Tensor, join, largest, tensor_type
from .indices import bounds, is_static
from .tiling import divisors


def groups(rank, pair):
    """The reassociation that joins dimension `pair` of `rank` with the next."""
    return [[d, d + 1] if d == pair else [d] for d in range(rank) if d != pair + 1]


def expand(scope, shape, produce):
    b = scope.b
    pairs = [d for d in range(len(shape) - 1) if is_static(shape[d + 1])]
    if not pairs:
        return None
    d = b.pick(pairs)
    source = produce((*shape[:d], shape[d] * shape[d + 1], *shape[d + 2 :]))
    operands = f"{source} {groups(len(shape), d)} output_shape [{join(shape)}]"
    types = f"{source.type} into {tensor_type(shape)}"
    return b.tensor(shape, f"tensor.expand_shape {operands} : {types}")


def collapse(scope, shape, produce):
    b = scope.b
    d = b.between(0, len(shape) - 1)
    if len(shape) > 2 or not is_static(shape[d]):
        return None
    inner = b.pick(divisors(shape[d]))
    source = produce((*shape[:d], shape[d] // inner, inner, *shape[d + 1 :]))
    operands = f"{source} {groups(len(shape) + 1, d)}"
    types = f"{source.type} into {tensor_type(shape)}"
    return b.tensor(shape, f"tensor.collapse_shape {operands} : {types}")


def part(scope, shape, produce):
    b = scope.b
    margins = [b.between(0, 3) for _ in shape]
    strides = [2 if b.maybe("strided slice", 0.15) else 1 for _ in shape]
    spans, whole = [], []
    for size, most, margin, stride in zip(
        shape, largest(shape), margins, strides, strict=True
    ):
        spans.append(Span(scope.position(margin + 1), size, stride))
        whole.append(most * stride + margin)
    if len(shape) < 3 and b.maybe("rank-reducing slice", 0.2):
        spans, whole = [Span(scope.position(2), 1, dropped=True), *spans], [2, *whole]
    return b.slice(produce(tuple(whole)), spans)


def cast(scope, shape, produce):
    b = scope.b
    if any(low != high for low, high in map(bounds, shape)):
        return None
    source = produce(tuple(b.opaque(n) if is_static(n) else n.high for n in shape))
    return b.cast(source, shape)


def pad(scope, shape, produce):
    b = scope.b
    margins = [b.between(0, min(bounds(size)[0] - 1, 3)) for size in shape]
    low = [b.between(0, margin) for margin in margins]
    high = [margin - before for margin, before in zip(margins, low, strict=True)]
    source = produce(tuple(n - m for n, m in zip(shape, margins, strict=True)))
    value, name = scope.scalar(), next(b.names)
    header = f"{name} = tensor.pad {source} low{low} high{high}"
    with b.region(header, f": {source.type} to {tensor_type(shape)}"):
        b.emit(f"^bb0({join(f'{next(b.names)}: index' for _ in shape)}):")
        b.emit(f"tensor.yield {value} : i32")
    return Tensor(name, shape)


def transpose(scope, shape, produce):
    b = scope.b
    if len(shape) < 2:
        return None
    source = produce(shape[::-1])
    operands = f"ins({source.typed}) outs({b.empty(shape).typed})"
    order = list(reversed(range(len(shape))))
    return b.tensor(shape, f"linalg.transpose {operands} permutation = {order}")


def elementwise(scope, shape, produce):
    b, loops = scope.b, range(len(shape))
    source, other = produce(shape), scope.input(shape)
    if b.maybe("elementwise in place", 0.3):
        return b.generic([(other, loops)], source, b.mix)
    inputs = [(source, loops), (other, loops)]
    return b.generic(inputs, b.empty(shape), lambda x, y, _: b.mix(x, y))


VIEWS = {
    "elementwise": elementwise,
    "expand": expand,
    "collapse": collapse,
    "slice": part,
    "cast": cast,
    "pad": pad,
    "transpose": transpose,
}


def view(scope, shape, produce, place):
    """One of the above, with a trait such as "pad after", or else no op at all."""
    trait = scope.b.variant(*(f"{name} {place}" for name in VIEWS))
    return VIEWS[trait.split()[0]](scope, shape, produce) or produce(shape)
