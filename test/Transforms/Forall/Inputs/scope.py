"""What a point of a nest can see, and who runs it."""

from dataclasses import dataclass, field, replace

from .builder import Builder, Span, Tensor, largest, tensor_type
from .indices import Index, bounds, is_static

LOG_SIZE = 512
LOG_TYPE = f"memref<{LOG_SIZE}xi32>"


@dataclass(frozen=True)
class Scope:
    b: Builder
    # Who runs the foralls here, and who runs the one around them.
    workers: str
    team: str | None = None
    # The variables of all enclosing loops, and of those serial ones that the team runs.
    variables: tuple[Index, ...] = ()
    serial: tuple[Index, ...] = ()
    carried: tuple[Tensor, ...] = ()
    scalars: tuple[str, ...] = ()
    # Each enclosing forall's `Tiling`.
    tilings: tuple = ()
    # This region's tensors that still need a reader: the last loop's other results, and
    # those for the next loop and for the region's end.
    spare: list[Tensor] = field(default_factory=list)
    reused: list[Tensor] = field(default_factory=list)
    escaping: list[Tensor] = field(default_factory=list)

    def inner(self, **changes):
        return replace(self, spare=[], reused=[], escaping=[], **changes)

    def position(self, limit):
        """An index below `limit` that may vary with the enclosing loops."""
        b = self.b
        position = b.between(0, limit - 1)
        if limit > 1 and self.variables and b.pick([False, True, True]):
            position += b.pick(self.variables) * b.between(1, 3)
        return position % limit

    def scalar(self):
        b = self.b
        if self.scalars and b.pick([False, True]):
            return b.pick(self.scalars)
        return b.integer(self.position(9))

    def element(self, tensor):
        at = [self.position(bounds(size)[0]) for size in tensor.shape]
        text = f"tensor.extract {tensor}[{self.b.operands(at)}] : {tensor.type}"
        return self.b.define(text)

    def input(self, shape):
        """A new argument, or a slice of one."""
        b = self.b
        margin = 2 if self.variables and b.pick([False, True]) else 0
        whole = tuple(size + margin for size in largest(shape))
        argument = Tensor(b.argument(tensor_type(whole)), whole)
        if not margin and all(map(is_static, shape)):
            return argument
        return b.slice(argument, [Span(self.position(margin + 1), n) for n in shape])

    def side_effect(self):
        """Reads, and may update, an element of a memref that no other iteration of the
        enclosing foralls touches. Returns what it read."""
        b, at, count = self.b, 0, 1
        for tiling in self.tilings:
            at, count = at + tiling.worker() * count, count * tiling.count
        if count > LOG_SIZE:
            return self.scalar()
        b.arguments["%log"] = LOG_TYPE
        place = f"%log[{b.operand(at)}] : {LOG_TYPE}"
        old = b.define(f"memref.load {place}")
        if b.pick([True, True, False]):
            b.emit(f"memref.store {b.mix(old, self.scalar())}, {place}")
        return old
