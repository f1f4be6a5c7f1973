"""The base of the op classes that `mlir-tblgen` generates."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, Self

from rota.ir._attributes import DenseI32ArrayAttr
from rota.ir._context import Location
from rota.ir._operations import (
    Block,
    InsertionPoint,
    Operation,
    OpResult,
    OpResultList,
    Region,
    Value,
    get_values,
)
from rota.ir._types import Type

_VARIADIC, _OPTIONAL = -1, 0

_classes: dict[str, type["OpView"]] = {}


def _flatten(
    entries: Sequence[Any], segments: Sequence[int] | None
) -> tuple[list[Any], list[int]]:
    """All entries of an op's groups, and how many each group has."""
    groups = []
    for index, entry in enumerate(entries):
        kind = segments[index] if segments else None
        if kind == _VARIADIC:
            groups.append(list(entry or ()))
        else:
            groups.append([] if kind == _OPTIONAL and entry is None else [entry])
    return list(chain.from_iterable(groups)), [len(group) for group in groups]


class OpView:
    OPERATION_NAME: ClassVar[str]
    _ODS_REGIONS: ClassVar[tuple[int, bool]] = (0, True)
    _ODS_OPERAND_SEGMENTS: ClassVar[list[int] | None] = None
    _ODS_RESULT_SEGMENTS: ClassVar[list[int] | None] = None

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "OPERATION_NAME"):
            _classes[cls.OPERATION_NAME] = cls

    def __init__(
        self,
        name: str,
        region_spec: tuple[int, bool],
        operand_segments: list[int] | None,
        result_segments: list[int] | None,
        *,
        results: Sequence[Any] | None,
        operands: Sequence[Any],
        attributes: Mapping[str, object],
        successors: Iterable[Block] | None = None,
        regions: int | None = None,
        loc: Location | None = None,
        ip: InsertionPoint | bool | None = None,
    ) -> None:
        """With segments, each group is one entry. MLIR infers absent `results`."""
        attributes = dict(attributes)
        values, sizes = _flatten(operands, operand_segments)
        if operand_segments:
            attributes["operandSegmentSizes"] = DenseI32ArrayAttr.get(sizes)
        if results is not None:
            results, sizes = _flatten(results, result_segments)
            if result_segments:
                attributes["resultSegmentSizes"] = DenseI32ArrayAttr.get(sizes)
        self.operation = Operation.create(
            name,
            results,
            values,
            attributes,
            successors,
            region_spec[0] if regions is None else regions,
            loc,
            ip,
            infer_type=True,
        )
        self.operation._view = self

    @classmethod
    def build_generic(
        cls,
        results: Sequence[Type | Sequence[Type] | None] | None = None,
        operands: Sequence[Any] = (),
        attributes: Mapping[str, object] | None = None,
        successors: Iterable[Block] | None = None,
        regions: int | None = None,
        loc: Location | None = None,
        ip: InsertionPoint | None = None,
    ) -> Self:
        """Makes the op without its class's own constructor."""
        op = object.__new__(cls)
        if not cls._ODS_OPERAND_SEGMENTS:
            operands = [value for group in operands for value in get_values(group)]
        OpView.__init__(
            op,
            cls.OPERATION_NAME,
            cls._ODS_REGIONS,
            cls._ODS_OPERAND_SEGMENTS,
            cls._ODS_RESULT_SEGMENTS,
            results=results,
            operands=operands,
            attributes=attributes or {},
            successors=successors,
            regions=regions,
            loc=loc,
            ip=ip,
        )
        return op

    @property
    def opview(self) -> Self:
        return self

    @property
    def name(self) -> Any:
        """The op's name, unless its class has an attribute called so."""
        return self.operation.name

    @property
    def operands(self) -> list[Value]:
        return self.operation.operands

    @property
    def results(self) -> OpResultList:
        return self.operation.results

    @property
    def result(self) -> OpResult:
        return self.operation.result

    @property
    def attributes(self) -> dict[str, Any]:
        return self.operation.attributes

    @property
    def regions(self) -> list[Region]:
        return self.operation.regions

    @property
    def location(self) -> Location:
        return self.operation.location

    @property
    def parent(self) -> Any:
        """The op around it, unless its class has a result called so."""
        return self.operation.parent

    def get_asm(self, **options: bool) -> str:
        return self.operation.get_asm(**options)

    def verify(self) -> bool:
        return self.operation.verify()

    def erase(self) -> None:
        self.operation.erase()

    def __str__(self) -> str:
        return str(self.operation)

    def __repr__(self) -> str:
        return repr(self.operation)


def view(operation: Operation) -> OpView:
    op = object.__new__(_classes.get(operation.name, OpView))
    op.operation = operation
    return op
