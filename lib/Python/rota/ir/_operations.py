"""Operations, and the values, blocks and regions that connect them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TextIO, TypeVar

from rota.ir._attribute_builders import make_attribute
from rota.ir._attributes import Attribute
from rota.ir._context import Context, Current, Location, Scope, find_innermost
from rota.ir._types import Type

if TYPE_CHECKING:
    from rota.ir._views import OpView


class Value:
    owner: Any
    """The op of a result, and the block of an argument."""

    def __init__(self, type: Type, location: Location) -> None:
        if not isinstance(type, Type):
            raise TypeError(f"expected a type, but got {type!r}")
        self.type = type
        self.location = location

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.type})"


class OpResult(Value):
    def __init__(self, type: Type, owner: "Operation", result_number: int) -> None:
        super().__init__(type, owner.location)
        self.owner: Operation = owner
        self.result_number = result_number


class BlockArgument(Value):
    def __init__(self, type: Type, location: Location, owner: "Block") -> None:
        super().__init__(type, location)
        self.owner: Block = owner
        self.arg_number = len(owner.arguments)


_Value = TypeVar("_Value", bound=Value)


class _ValueList(list[_Value]):
    @property
    def types(self) -> list[Type]:
        return [value.type for value in self]


class OpResultList(_ValueList[OpResult]):
    pass


class Block:
    def __init__(self, region: "Region") -> None:
        self.region = region
        self.arguments = _ValueList[BlockArgument]()
        self._operations: list[Operation] = []

    @staticmethod
    def create_at_start(
        parent: "Region",
        arg_types: Sequence[Type] = (),
        arg_locs: Sequence[Location] | None = None,
    ) -> "Block":
        block = parent.blocks.append(*arg_types, arg_locs=arg_locs)
        parent.blocks._blocks.insert(0, parent.blocks._blocks.pop())
        return block

    def create_after(
        self, *arg_types: Type, arg_locs: Sequence[Location] | None = None
    ) -> "Block":
        blocks = self.region.blocks._blocks
        block = self.region.blocks.append(*arg_types, arg_locs=arg_locs)
        blocks.insert(blocks.index(self) + 1, blocks.pop())
        return block

    def add_argument(self, type: Type, loc: Location | None = None) -> BlockArgument:
        self.arguments.append(BlockArgument(type, Location.choose(loc), self))
        return self.arguments[-1]

    @property
    def owner(self) -> "OpView":
        return self.region.owner

    @property
    def operations(self) -> list["OpView"]:
        return [op.opview for op in self._operations]

    def __iter__(self) -> Iterator["OpView"]:
        return iter(self.operations)

    def _ends_with(self, name: str) -> bool:
        return bool(self._operations) and self._operations[-1].name == name


class BlockList:
    def __init__(self, region: "Region") -> None:
        self._region = region
        self._blocks: list[Block] = []

    def append(self, *types: Type, arg_locs: Sequence[Location] | None = None) -> Block:
        """Adds a block that has arguments of these types."""
        block = Block(self._region)
        for index, type in enumerate(types):
            block.add_argument(type, arg_locs[index] if arg_locs else None)
        self._blocks.append(block)
        return block

    def __len__(self) -> int:
        return len(self._blocks)

    def __getitem__(self, index: int) -> Block:
        return self._blocks[index]

    def __iter__(self) -> Iterator[Block]:
        return iter(self._blocks)


class Region:
    def __init__(self, operation: "Operation") -> None:
        self._operation = operation
        self.blocks = BlockList(self)

    @property
    def owner(self) -> "OpView":
        return self._operation.opview

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)


class _Attributes(dict[str, Any]):
    def __setitem__(self, name: str, value: object) -> None:
        super().__setitem__(name, make_attribute(value))


def get_value(source: object) -> Value:
    """A value itself, or the only result of an op."""
    if isinstance(source, Value):
        return source
    match getattr(source, "results", source):
        case [OpResult() as result]:
            return result
    raise TypeError(f"expected a value, or an op with one result, but got {source!r}")


def get_values(source: Any) -> list[Value]:
    """The results of an op, or each of several values."""
    if isinstance(source, Value):
        return [source]
    return [get_value(entry) for entry in getattr(source, "results", source or ())]


class Operation:
    def __init__(
        self,
        name: str,
        operands: Iterable[Value],
        attributes: Mapping[str, object],
        location: Location,
    ) -> None:
        """An op with no results and no regions, in no block. See `create`."""
        self.name = name
        self.operands = list(operands)
        self.attributes = _Attributes(
            (k, make_attribute(v)) for k, v in attributes.items()
        )
        self.location = location
        self.context = Context.current
        self.results = OpResultList()
        self.successors: list[Block] = []
        self.regions: list[Region] = []
        self.block: Block | None = None
        self._view: OpView | None = None

    @classmethod
    def create(
        cls,
        name: str,
        results: Iterable[Type] | None = None,
        operands: Iterable[object] | None = None,
        attributes: Mapping[str, Attribute | object] | None = None,
        successors: Iterable[Block] | None = None,
        regions: int = 0,
        loc: Location | None = None,
        ip: "InsertionPoint | bool | None" = None,
        infer_type: bool = False,
    ) -> Self:
        """Makes any op at `ip`, by default the current one. False means nowhere."""
        from rota.ir._completion import complete

        op = cls(name, get_values(operands), attributes or {}, Location.choose(loc))
        op.successors += successors or ()
        op.regions += (Region(op) for _ in range(regions))
        op._add_results(results or ())
        complete(op, infers_results=infer_type and results is None)
        point = find_innermost(InsertionPoint) if ip is None else ip
        if isinstance(point, InsertionPoint):
            point.insert(op)
        return op

    def _add_results(self, types: Iterable[Type]) -> None:
        self.results += [
            OpResult(type, self, index) for index, type in enumerate(types)
        ]

    @property
    def operation(self) -> Self:
        return self

    @property
    def opview(self) -> "OpView":
        """This op as an instance of its builder's class, if that has been imported."""
        from rota.ir._views import view

        self._view = self._view or view(self)
        return self._view

    @property
    def result(self) -> OpResult:
        if len(self.results) != 1:
            raise ValueError(f"'{self.name}' has {len(self.results)} results, not one")
        return self.results[0]

    @property
    def parent(self) -> "Operation | None":
        return self.block.region._operation if self.block else None

    def erase(self) -> None:
        if self.block:
            self.block._operations.remove(self)
        self.block = None

    def verify(self) -> bool:
        """Raises MLIR's diagnostics, if the op is not valid."""
        from rota.ir._printer import verify

        verify(self)
        return True

    def get_asm(
        self, *, enable_debug_info: bool = False, print_generic_op_form: bool = False
    ) -> str:
        from rota.ir._printer import print_custom, print_generic

        print_form = print_generic if print_generic_op_form else print_custom
        return print_form(self, enable_debug_info)

    def print(self, *, file: TextIO | None = None, **options: bool) -> None:
        print(self.get_asm(**options), file=file)

    def __str__(self) -> str:
        return self.get_asm()

    def __repr__(self) -> str:
        return f"<'{self.name}' with {len(self.results)} results>"


class InsertionPoint(Scope):
    """The end of a block, or the place before an op."""

    current: ClassVar[Current["InsertionPoint"]] = Current()

    def __init__(self, place: "Block | Operation | OpView") -> None:
        self.ref_operation = None if isinstance(place, Block) else place.operation
        block = place if isinstance(place, Block) else place.operation.block
        if block is None:
            raise ValueError("cannot insert before an op that is in no block")
        self.block = block

    @classmethod
    def after(cls, operation: "Operation | OpView") -> Self:
        block = cls(operation).block
        following = block._operations[
            block._operations.index(operation.operation) + 1 :
        ]
        return cls(following[0] if following else block)

    @classmethod
    def at_block_begin(cls, block: Block) -> Self:
        return cls(block._operations[0] if block._operations else block)

    @classmethod
    def at_block_terminator(cls, block: Block) -> Self:
        if not block._operations:
            raise ValueError("the block has no terminator")
        return cls(block._operations[-1])

    def insert(self, operation: "Operation | OpView") -> None:
        op, operations = operation.operation, self.block._operations
        op.erase()
        if self.ref_operation:
            position = operations.index(self.ref_operation)
        else:
            # A forall's terminator is built up while its body still grows.
            position = len(operations) - self.block._ends_with("scf.forall.in_parallel")
        operations.insert(position, op)
        op.block = self.block
