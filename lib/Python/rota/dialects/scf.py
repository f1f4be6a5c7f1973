"""The scf dialect."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _scf_gen as _gen
from rota.dialects._loops import Branch, SerialLoop
from rota.dialects._scf_gen import *
from rota.dialects._slices import Numbers, split_slice
from rota.dialects._support import (
    Number,
    Operand,
    Operands,
    Place,
    choose_integer_type,
    get_results,
    get_shaped_type,
    get_value,
    get_values,
    make_constant,
    split_numbers,
)
from rota.dialects.tensor import ParallelInsertSliceOp


class ForOp(SerialLoop, _gen.ForOp):
    def __init__(
        self,
        lower_bound: Number,
        upper_bound: Number,
        step: Number,
        iter_args: Operands | None = None,
        **place: Unpack[Place],
    ) -> None:
        bounds = (lower_bound, upper_bound, step)
        type = choose_integer_type(bounds)
        lower, upper, stride = (make_constant(b, type, place) for b in bounds)
        inits = get_values(iter_args)
        _gen.ForOp.__init__(
            self, [v.type for v in inits], lower, upper, stride, inits, **place
        )
        self.regions[0].blocks.append(lower.type, *self.results.types)


def for_(
    start: Number,
    stop: Number | None = None,
    step: Number | None = None,
    iter_args: Operands | None = None,
    **place: Unpack[Place],
) -> Iterator[Any]:
    """Like `range`. With `iter_args`, write `for i, carried, result in for_(...)`."""
    if stop is None:
        start, stop = 0, start
    loop = ForOp(start, stop, 1 if step is None else step, iter_args, **place)
    return loop._enter_body("scf.yield")


class IfOp(Branch, _gen.IfOp):
    def __init__(
        self,
        cond: Operand,
        results_: Sequence[ir.Type] | None = None,
        *,
        has_else: bool = False,
        **place: Unpack[Place],
    ) -> None:
        _gen.IfOp.__init__(self, results_ or (), cond, **place)
        self._add_blocks(has_else)


class InParallelOp(_gen.InParallelOp):
    def __init__(self, **place: Unpack[Place]) -> None:
        """In a forall that has its terminator already, it stands for that."""
        body = (place.get("ip") or ir.InsertionPoint.current).block
        if body._ends_with(self.OPERATION_NAME):
            self.operation = body._operations[-1]
            return
        super().__init__(**place)
        self.regions[0].blocks.append()

    @property
    def block(self) -> ir.Block:
        return self.regions[0].blocks[0]


def in_parallel(body: Callable[[], object]) -> InParallelOp:
    """Decorates a function that builds the inserts of the current forall."""
    terminator = InParallelOp()
    with ir.InsertionPoint(terminator.block):
        body()
    return terminator


class ForallOp(_gen.ForallOp):
    def __init__(
        self,
        lower_bounds: Sequence[Number],
        upper_bounds: Sequence[Number],
        steps: Sequence[Number],
        shared_outs: Operands | None = None,
        *,
        mapping: ir.Attribute | Sequence[ir.Attribute] | None = None,
        **place: Unpack[Place],
    ) -> None:
        """The bounds mix integers and values. The op makes its own body."""
        if not len(lower_bounds) == len(upper_bounds) == len(steps):
            raise ValueError(
                f"a forall has {len(lower_bounds)} lower bounds, {len(upper_bounds)} "
                f"upper bounds and {len(steps)} steps, but needs as many of each"
            )
        dynamic, static = zip(
            *map(split_numbers, (lower_bounds, upper_bounds, steps)), strict=True
        )
        outputs = get_values(shared_outs)
        types = [output.type for output in outputs]
        arguments = [types, *dynamic, *static, outputs]
        super().__init__(*arguments, mapping=mapping, **place)
        self.regions[0].blocks.append(*[ir.IndexType.get()] * len(steps), *types)
        InParallelOp(loc=self.location, ip=ir.InsertionPoint(self.body))

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def rank(self) -> int:
        return len(self.attributes["staticStep"])

    @property
    def induction_variables(self) -> list[ir.BlockArgument]:
        return self.body.arguments[: self.rank]

    @property
    def inner_iter_args(self) -> list[ir.BlockArgument]:
        """What the body sees of the shared outputs."""
        return self.body.arguments[self.rank :]

    def terminator(self) -> InParallelOp:
        """Ops that are added to the body go before it."""
        terminator = self.body._operations[-1].opview
        assert isinstance(terminator, InParallelOp)
        return terminator

    def __iter__(self) -> Iterator[Any]:
        """Yields the body's arguments once, with the insertion point in the body."""
        arguments = self.body.arguments
        with ir.InsertionPoint(self.body):
            yield arguments[0] if len(arguments) == 1 else tuple(arguments)


def forall(
    lower_bounds: Sequence[Number],
    upper_bounds: Sequence[Number] | None = None,
    steps: Sequence[Number] | None = None,
    shared_outs: Operands | None = None,
    *,
    mapping: ir.Attribute | Sequence[ir.Attribute] | None = None,
    **place: Unpack[Place],
) -> ForallOp:
    """For `for i, j, out in forall(...)`. Like `range`, it takes upper bounds alone."""
    if upper_bounds is None:
        lower_bounds, upper_bounds = [0] * len(lower_bounds), lower_bounds
    if steps is None:
        steps = [1] * len(lower_bounds)
    return ForallOp(
        lower_bounds, upper_bounds, steps, shared_outs, mapping=mapping, **place
    )


def parallel_insert_slice(
    source: Operand,
    dest: Operand,
    offsets: Numbers = None,
    sizes: Numbers = None,
    strides: Numbers = None,
    static_offsets: Sequence[int] | None = None,
    static_sizes: Sequence[int] | None = None,
    static_strides: Sequence[int] | None = None,
    *,
    loc: ir.Location | None = None,
) -> ParallelInsertSliceOp:
    """Goes into the terminator of the forall whose shared output `dest` is.

    The sizes default to those of a static `source`.
    """
    output = get_value(dest)
    loop = output.owner.owner if isinstance(output, ir.BlockArgument) else None
    if not isinstance(loop, ForallOp):
        raise ValueError("the destination must be one of a forall's inner_iter_args")
    if (
        sizes is None
        and static_sizes is None
        and get_shaped_type(source).has_static_shape
    ):
        sizes = get_shaped_type(source).shape
    lists = split_slice(
        offsets, sizes, strides, (static_offsets, static_sizes, static_strides)
    )
    ip = ir.InsertionPoint(loop.terminator().block)
    return ParallelInsertSliceOp(source, dest, *lists, loc=loc, ip=ip)


class IndexSwitchOp(_gen.IndexSwitchOp):
    def __init__(
        self,
        results: Sequence[ir.Type],
        arg: Operand,
        cases: Sequence[int],
        case_body_builder: Callable[["IndexSwitchOp", int, int], object] | None = None,
        default_body_builder: Callable[["IndexSwitchOp"], object] | None = None,
        **place: Unpack[Place],
    ) -> None:
        super().__init__(results, arg, cases, len(cases), **place)
        for region in self.regions:
            region.blocks.append()
        if default_body_builder:
            with ir.InsertionPoint(self.default_block):
                default_body_builder(self)
        if case_body_builder:
            for index, case in enumerate(cases):
                with ir.InsertionPoint(self.case_block(index)):
                    case_body_builder(self, index, case)

    @property
    def default_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    def case_block(self, index: int) -> ir.Block:
        return self.regions[1 + index].blocks[0]


def index_switch(*arguments: Any, **keywords: Any) -> Any:
    """Takes what `IndexSwitchOp` does."""
    return get_results(IndexSwitchOp(*arguments, **keywords))
