"""What the generated builders and the conveniences share."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, SupportsIndex, TypedDict, TypeVar

from rota import ir
from rota.ir._operations import get_value, get_values

__all__ = ["get_value", "get_values"]

Operand = ir.Value | ir.Operation | ir.OpView | ir.OpResultList
"""A value, or what has exactly one."""
Operands = Sequence[Operand] | ir.Operation | ir.OpView
Number = SupportsIndex | Operand
Entries = Mapping[str, object]
NamedValues = Mapping[str, Operand]

DYNAMIC = ir.ShapedType.get_dynamic_size()

_Op = TypeVar("_Op", bound=ir.OpView)
_Entry = TypeVar("_Entry")


class Place(TypedDict, total=False):
    """The last keywords of every builder."""

    loc: ir.Location | None
    ip: ir.InsertionPoint | None


def get_context(location: object) -> None:
    """Types and attributes are tied to no context."""


def get_segment(
    entries: list[_Entry], sizes: Iterable[int], index: int
) -> list[_Entry]:
    *before, size = list(sizes)[: index + 1]
    return entries[sum(before) : sum(before) + size]


def get_equal_group(
    entries: Sequence[object],
    singles: int,
    groups: int,
    singles_before: int,
    groups_before: int,
) -> tuple[int, int]:
    """The start and the size of a group, among groups that have one size."""
    size = (len(entries) - singles) // groups
    return singles_before + groups_before * size, size


def split_number(number: Number | None) -> tuple[ir.Value | None, int | None]:
    if number is None:
        return None, None
    if isinstance(number, SupportsIndex):
        return None, operator.index(number)
    return get_value(number), DYNAMIC


def split_numbers(
    numbers: Iterable[Number] | None,
) -> tuple[list[ir.Value], list[int] | None]:
    """The values of a mixed list, and its integers with `DYNAMIC` for each value."""
    if numbers is None:
        return [], None
    pairs = [split_number(number) for number in numbers]
    return [v for v, _ in pairs if v is not None], [
        n for _, n in pairs if n is not None
    ]


def split_names(values: NamedValues | None) -> tuple[list[str], list[ir.Value]]:
    return list(values or {}), get_values((values or {}).values())


def parse_types(texts: Iterable[str]) -> list[ir.Type]:
    return [ir.Type.parse(text) for text in texts]


def get_shaped_type(operand: Operand) -> ir.ShapedType:
    type = get_value(operand).type
    if not isinstance(type, ir.ShapedType):
        raise TypeError(f"expected a tensor, a memref or a vector, but got {type}")
    return type


def choose_integer_type(numbers: Iterable[Number]) -> str:
    """That of the values among them, which the integers must then have too."""
    return next(
        (str(get_value(n).type) for n in numbers if isinstance(n, Operand)), "index"
    )


def make_constant(number: Number, type: str, place: Place) -> ir.Value:
    """A value as it is, and an integer as a new constant."""
    if not isinstance(number, SupportsIndex):
        return get_value(number)
    value = ir.IntegerAttr.get(ir.Type.parse(type), operator.index(number))
    return ir.Operation.create(
        "arith.constant", [value.type], (), {"value": value}, **place
    ).result


def get_results(op: ir.OpView) -> Any:
    """What upstream's functions return: the only result, all results, or the op."""
    results = op.operation.results
    return results[0] if len(results) == 1 else results or op


def build(
    cls: type[_Op],
    results: Sequence[ir.Type],
    operands: Sequence[object],
    attributes: Mapping[str, tuple[str, Any]],
    blocks: int,
    loc: ir.Location | None,
    ip: ir.InsertionPoint | None,
) -> _Op:
    """Each attribute comes with its kind. The first `blocks` regions get a block."""
    present = {}
    for name, (kind, value) in attributes.items():
        if value is None or (kind == "UnitAttr" and not value):
            continue
        if kind == "UnitAttr":
            value = ir.UnitAttr.get()
        elif ir.AttrBuilder.contains(kind) and not isinstance(value, ir.Attribute):
            value = ir.AttrBuilder.get(kind)(value, context=None)
        present[name] = value
    op = cls.build_generic(results, operands, present, loc=loc, ip=ip)
    for region in op.regions[:blocks]:
        region.blocks.append()
    return op


def fill_block(
    block: ir.Block, body: Callable[..., Any], terminator: str, loc: ir.Location
) -> list[ir.Value]:
    """Calls `body` on the block's arguments, and yields what it returns."""
    with ir.InsertionPoint(block):
        values = get_values(body(*block.arguments))
        if not block._ends_with(terminator):
            ir.Operation.create(terminator, operands=values, loc=loc)
    return block._operations[-1].operands


def decorate_body(
    op: ir.OpView, types: Iterable[ir.Type], terminator: str
) -> Callable[[Callable[..., Any]], Any]:
    """A decorator that makes a function the op's body, and gives its results."""

    def decorate(body: Callable[..., Any]) -> Any:
        blocks = op.regions[0].blocks
        fill_block(
            blocks[0] if blocks else blocks.append(*types),
            body,
            terminator,
            op.location,
        )
        return get_results(op)

    return decorate


def list_tensor_types(outputs: Operands) -> list[ir.Type]:
    """The result types of a linalg op. An output that is a memref has none."""
    types = [value.type for value in get_values(outputs)]
    return [type for type in types if isinstance(type, ir.RankedTensorType)]


def build_named(
    cls: Callable[..., ir.OpView],
    ins: Operands,
    outs: Operands,
    attributes: dict[str, Any],
) -> Any:
    """A named linalg op, whose strides and dilations may be plain lists."""
    for name in attributes.keys() & {"strides", "dilations"}:
        if isinstance(attributes[name], Iterable):
            steps = [operator.index(step) for step in attributes[name]]
            attributes[name] = ir.DenseElementsAttr.get(steps)
    return get_results(cls(list_tensor_types(outs), ins, outs, **attributes))


def with_result_types(arguments: Sequence[Any], count: int) -> list[Any]:
    """Puts `count` plain handle types in front, unless types are there already."""
    is_typed = bool(arguments) and isinstance(arguments[0], ir.Type)
    return [
        *parse_types(["!transform.any_op"] * (0 if is_typed else count)),
        *arguments,
    ]


def default_result_types(
    count: int,
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Lets the constructor of a transform op be called without its first `count`."""

    def decorate(initialize: Callable[..., None]) -> Callable[..., None]:
        @wraps(initialize)
        def wrapper(op: ir.OpView, *arguments: Any, **keywords: Any) -> None:
            # The op's function names every argument.
            if arguments:
                arguments = tuple(with_result_types(arguments, count))
            initialize(op, *arguments, **keywords)

        return wrapper

    return decorate
