"""Builds one forall, whose iterations update disjoint tiles of its destinations."""

from dataclasses import replace

from . import reads as reading
from .builder import Span, Tensor, join
from .indices import is_static
from .tiling import Tiling

# Who may run the loops within a loop of these workers.
NESTED = {
    "unmapped": ["unmapped"],
    "grid": ["unmapped"],
    "block": ["thread", "thread", "thread", "warp"],
}


def choose_workers(scope):
    b = scope.b
    if scope.team is None and b.maybe("mixed mappings", 0.08):
        return b.pick(["unmapped", "grid", "block", "thread", "warp"])
    if scope.team == "block" and b.maybe("mixed mappings", 0.08):
        return b.pick(["unmapped", "thread", "warp"])
    return scope.workers


def attributes(scope, workers, rank):
    b = scope.b
    if workers == "unmapped":
        return ""
    if workers == "grid":
        return f"{{mapping = [{join(['#rota.threads'] * rank)}]}}"
    ids = [f"linear_dim_{d}" for d in range(rank)]
    if rank <= 3 and workers != "lane" and b.maybe("x, y and z", 0.25):
        ids = ["x", "y", "z"][:rank]
    ids = b.shuffled(ids) if b.maybe("mapping in any order", 0.3) else ids[::-1]
    text = f"mapping = [{join(f'#gpu.{workers}<{id}>' for id in ids)}]"
    if workers == "block" and b.maybe("block size", 0.5):
        text += f", rota.block_size = {b.pick([32, 32, 64, 96, 128])}"
    return f"{{{text}}}"


def pieces(scope, tiling):
    """The slices that an iteration writes in one destination."""
    b = scope.b

    def spans():
        moves = scope.serial and b.maybe("slice that moves", 0.08)
        return tiling.spans(b.pick(scope.serial) if moves else 0)

    first = spans()
    wide = [d for d, span in enumerate(first) if is_static(span.size) and span.size > 1]
    if not wide or not b.maybe("several inserts", 0.1):
        return [first]
    d, second = b.pick(wide), spans()
    size, stride = first[d].size, first[d].stride
    cut = b.between(1, size - 1)
    first[d] = replace(first[d], size=cut)
    second[d] = Span(second[d].offset + cut * stride, size - cut, stride)
    return [first, second]


def compute(scope, tile, reads, undefined):
    """What the innermost workers do to a tile."""
    b = scope.b
    if undefined:
        tile, reads = reading.overwrite(scope, reads, tile)
    for read in reads:
        tile = reading.add(scope, read, tile)
    if b.maybe("side effect", 0.06):
        return reading.add_scalar(b, scope.side_effect(), tile)
    if b.pick([False, False, True]):
        return reading.add_scalar(b, scope.scalar(), tile)
    return tile


def compute_by_lanes(scope, tile, reads, undefined):
    lanes = replace(scope, workers="lane")
    return forall(lanes, [tile], reads, undefined)[0]


def forall(scope, dests, reads, undefined, team_body=None, shape=None):
    """Returns `dests`, each updated with `reads`. If they are `undefined`, the loop
    overwrites all of `shape`, which is their leading part. `team_body` takes the place
    of `compute` in a loop that can hold loops."""
    b = scope.b
    workers = choose_workers(scope)
    tiling = Tiling(b, shape or dests[0].shape, covering=undefined)
    body, nested = compute, None
    if workers == "warp":
        body = compute_by_lanes
    elif team_body and scope.team is None and workers in NESTED:
        body, nested = team_body, b.pick(NESTED[workers])
        b.traits.add(f"{nested} in {workers}")
    inner = scope.inner(
        workers=nested,
        team=workers,
        variables=(*scope.variables, *(variable for variable, *_ in tiling.ranges)),
        serial=(),
        carried=(),
        tilings=(*scope.tilings, tiling),
    )

    name = next(b.names)
    shared = [Tensor(next(b.names), dest.shape) for dest in dests]
    outs = join(f"{own} = {dest}" for own, dest in zip(shared, dests, strict=True))
    header = f"scf.forall {tiling.header()} shared_outs({outs}) -> ({join(d.type for d in dests)})"
    footer = attributes(scope, workers, len(tiling.ranges))
    with b.region(f"{name}:{len(dests)} = {header}", footer):
        tiling.enter()
        inserts, earlier = [], None
        for number, (own, dest) in enumerate(zip(shared, dests, strict=True)):
            for spans in pieces(scope, tiling):
                if undefined and b.maybe("new tile", 0.2):
                    tile = b.empty([s.size for s in spans if not s.dropped])
                else:
                    outer = b.maybe("own tile of the outer tensor", 0.12)
                    tile = b.slice(dest if outer else own, spans)
                share = reads[number :: len(dests)] or reads[:1]
                parts = [reading.narrow(inner, read, spans) for read in share]
                if (
                    earlier
                    and earlier.shape == tile.shape
                    and b.maybe("coupled results", 0.5)
                ):
                    parts.append(reading.aligned(earlier))
                earlier = body(inner, tile, parts, undefined)
                inserts.append(b.insertion(earlier, own, spans))
        with b.region("scf.forall.in_parallel"):
            for insert in inserts:
                b.emit(f"tensor.parallel_insert_slice {insert}")
    return [Tensor(f"{name}#{i}", dest.shape) for i, dest in enumerate(dests)]
