"""Builds one scf.for, which carries tensors and perhaps a scalar."""

from . import reads as reading
from .builder import Span, Tensor, join
from .indices import bounds


def choose_range(scope):
    b = scope.b
    trips = b.pick([2, 2, 3, 3, 4, 1, 0])
    if scope.variables and b.maybe("serial trips that vary", 0.15):
        trips = scope.position(4)
    elif b.maybe("dynamic serial trips", 0.25) or trips == 0:
        trips = b.opaque(trips)
    lower, step = b.pick([(0, 1), (0, 1), (0, 4), (1, 1), (3, 2)])
    return lower, lower + trips * step, step


def update_window(scope, tensor, update):
    """Extracts a slice of `tensor`, updates it, and inserts it again."""
    b, spans = scope.b, []
    moves = b.maybe("window that moves", 0.3)
    for extent in tensor.shape:
        margin = b.between(0, min(bounds(extent)[0] - 1, 2))
        offset = scope.serial[-1] % (margin + 1) if moves else b.between(0, margin)
        spans.append(Span(offset, extent - margin))
    [window] = update(scope, [b.slice(tensor, spans)], [])
    text = f"tensor.insert_slice {b.insertion(window, tensor, spans)}"
    return b.tensor(tensor.shape, text)


def iterate(scope, carried, reads, update):
    """The carried tensors of the next iteration."""
    b, first = scope.b, carried[0]
    if b.maybe("other destination", 0.06):
        dests = [scope.input(first.shape), *carried[1:]]
        return update(scope, dests, [reading.aligned(first), *reads])
    if b.maybe("window round the forall", 0.12):
        return [update_window(scope, first, update), *carried[1:]]
    if len(carried) > 1 and b.maybe("sibling foralls", 0.5):
        [updated] = update(scope, [first], reads)
        coupled = b.maybe("sibling that reads the other", 0.5)
        more = [reading.aligned(b.pick([first, updated]))] if coupled else []
        return [updated, *update(scope, carried[1:], more)]
    if b.maybe("op before the carried forall", 0.04):
        carried = [reading.add_scalar(b, scope.scalar(), first), *carried[1:]]
    results = update(scope, carried, reads)
    if b.maybe("two foralls in turn", 0.06):
        results = update(scope, results, [])
    if b.maybe("op after the carried forall", 0.06):
        results[0] = reading.add_scalar(b, scope.scalar(), results[0])
    return results


def serial(scope, inits, reads, update):
    """Returns `inits`, after some rounds of `update(scope, tensors, reads)`."""
    b = scope.b
    lower, upper, step = choose_range(scope)
    variable = b.variable(lower, max(lower, bounds(upper)[1] - 1))
    carried = [Tensor(next(b.names), init.shape) for init in inits]
    scalars = [next(b.names)] if b.maybe("carried scalar", 0.2) else []
    inner = scope.inner(
        variables=(*scope.variables, variable),
        serial=(*scope.serial, variable),
        carried=(*scope.carried, *carried),
        scalars=(*scope.scalars, *scalars),
    )

    name = next(b.names)
    starts = [*inits, *(scope.scalar() for _ in scalars)]
    pairs = zip([*carried, *scalars], starts, strict=True)
    types = join([*(init.type for init in inits), *("i32" for _ in scalars)])
    header = f"scf.for {variable} = {b.operand(lower)} to {b.operand(upper)} step {b.operand(step)}"
    header += (
        f" iter_args({join(f'{own} = {start}' for own, start in pairs)}) -> ({types})"
    )
    with b.region(f"{name}:{len(starts)} = {header}"):
        results = iterate(inner, carried, reads, update)
        if b.maybe("side effect in a serial loop", 0.05):
            inner.side_effect()
        if len(results) > 1 and b.maybe("swapped values", 0.3):
            results.reverse()
        if scalars and b.maybe("scalar from a tensor", 0.3):
            inner.escaping.append(results[0])
        for tensor in inner.escaping:
            if scalars:
                scalars = [b.mix(scalars[0], inner.element(tensor))]
            else:
                results[0] = reading.add_scalar(b, inner.element(tensor), results[0])
        scalars = [b.mix(scalar, b.integer(variable)) for scalar in scalars]
        b.emit(f"scf.yield {join([*results, *scalars])} : {types}")

    results = [Tensor(f"{name}#{i}", init.shape) for i, init in enumerate(inits)]
    if scalars and b.maybe("use of the carried scalar", 0.5):
        scope.escaping.append(b.fill(f"{name}#{len(inits)}", b.empty([1])))
    return results
