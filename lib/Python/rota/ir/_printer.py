"""Writes ops in MLIR's generic syntax, from which MLIR makes the custom one."""

from collections.abc import Iterable, Iterator

from rota.ir._attributes import spell_entries
from rota.ir._context import Location, quote
from rota.ir._operations import Block, Operation, Region, Value
from rota.ir._server import ask
from rota.ir._types import join


class _Printer:
    def __init__(self, shows_locations: bool, shows_regions: bool = True) -> None:
        self._shows_locations = shows_locations
        self._shows_regions = shows_regions
        # Only what the op that is being printed can see.
        self._names: dict[Value | Block, str] = {}
        self._count = 0

    def _define(self, entities: Iterable[Value | Block]) -> None:
        for entity in entities:
            self._count += 1
            self._names[entity] = (
                f"{'^b' if isinstance(entity, Block) else '%v'}{self._count}"
            )

    def _locate(self, location: Location) -> str:
        return f" {location}" if self._shows_locations else ""

    def _refer(self, user: Operation, entities: Iterable[Value | Block]) -> str:
        try:
            return join(self._names[entity] for entity in entities)
        except KeyError:
            raise user.location.make_error(
                f"'{user.name}' uses a value or a block that it cannot see: one of "
                "another region or module, or one whose op is in no block"
            ) from None

    def _print_region(self, region: Region, indent: str) -> str:
        defined: list[Value | Block] = []
        for block in region.blocks:
            defined += [block, *block.arguments]
            defined += (result for op in block._operations for result in op.results)
        self._define(defined)
        # These become the names of a kernel's parameters.
        if region._operation.name == "func.func" and region.blocks:
            for index, argument in enumerate(region.blocks[0].arguments):
                self._names[argument] = f"%arg{index}"

        lines = ["{"]
        for block in region.blocks:
            arguments = join(
                f"{self._names[a]}: {a.type}{self._locate(a.location)}"
                for a in block.arguments
            )
            lines.append(f"{indent}{self._names[block]}({arguments}):")
            lines += (self.print(op, indent + "  ") for op in block._operations)
        for entity in defined:
            del self._names[entity]
        return "\n".join([*lines, indent + "}"])

    def print(self, op: Operation, indent: str = "") -> str:
        text = f"{self._refer(op, op.results)} = " if op.results else ""
        text += f"{quote(op.name)}({self._refer(op, op.operands)})"
        if op.successors and self._shows_regions:
            text += f"[{self._refer(op, op.successors)}]"
        if op.regions:
            shown = self._shows_regions
            texts = (
                self._print_region(r, indent) if shown else "{}" for r in op.regions
            )
            text += f" ({join(texts)})"
        if op.attributes:
            text += f" {spell_entries(op.attributes)}"
        text += (
            f" : ({join(v.type for v in op.operands)}) -> ({join(op.results.types)})"
        )
        return indent + text + self._locate(op.location)

    def print_alone(self, op: Operation, inputs: list[Value]) -> str:
        """A module that ends with `op`. The op before it defines `inputs`."""
        self._define([*inputs, *op.results])
        source = (
            f'{self._refer(op, inputs)} = "builtin.unrealized_conversion_cast"()'
            f" : () -> ({join(value.type for value in inputs)})\n"
        )
        return f"module {{\n{source if inputs else ''}{self.print(op)}\n}}"


def _walk(op: Operation) -> Iterator[Operation]:
    yield op
    for region in op.regions:
        for block in region.blocks:
            for nested in block._operations:
                yield from _walk(nested)


def _find_inputs(op: Operation) -> list[Value]:
    """The values from around `op` that it or its regions use."""
    used: dict[Value, None] = {}
    own: set[Value] = set()
    for nested in _walk(op):
        used.update(dict.fromkeys(nested.operands))
        own.update(nested.results)
        own.update(a for r in nested.regions for block in r for a in block.arguments)
    return [value for value in used if value not in own]


def print_header(op: Operation) -> str:
    """`op` with empty regions."""
    printer = _Printer(shows_locations=False, shows_regions=False)
    return printer.print_alone(op, list(dict.fromkeys(op.operands)))


def print_generic(op: Operation, shows_locations: bool) -> str:
    printer = _Printer(shows_locations)
    if op.name == "builtin.module":
        return printer.print(op) + "\n"
    return printer.print_alone(op, _find_inputs(op)) + "\n"


def _ask_about(op: Operation, verb: str) -> str:
    inputs = [] if op.name == "builtin.module" else _find_inputs(op)
    text = _Printer(shows_locations=True).print_alone(op, inputs)
    return str(ask(verb, text, op.context, op.location))


def print_custom(op: Operation, shows_locations: bool) -> str:
    return _ask_about(op, "print-locations" if shows_locations else "print")


def verify(op: Operation) -> None:
    # A step means nothing outside its script.
    while op.name.startswith("transform.") and op.parent:
        op = op.parent
    _ask_about(op, "verify")
