"""Makes Python objects of the ops that `rota-ir-server` describes."""

from typing import Any

from rota.ir._attributes import Attribute
from rota.ir._context import Location
from rota.ir._operations import InsertionPoint, Operation, Region
from rota.ir._types import Type


class Importer:
    def __init__(self, location: Location | None = None) -> None:
        """`location` replaces the ops' own."""
        self._location = location
        self._entities: dict[int, Any] = {}
        # An op may refer to what comes after it.
        self._unlinked: list[tuple[Operation, dict[str, Any]]] = []

    def _locate(self, tree: dict[str, Any]) -> Location:
        return self._location or Location(tree["location"].removeprefix("loc(")[:-1])

    def _read_regions(self, op: Operation, tree: dict[str, Any]) -> None:
        for region, blocks in zip(op.regions, tree["regions"], strict=True):
            for block_tree in blocks:
                block = self._entities[block_tree["id"]] = region.blocks.append()
                for argument in block_tree["arguments"]:
                    self._entities[argument["id"]] = block.add_argument(
                        Type._wrap(argument["type"]), self._locate(argument)
                    )
                for nested in block_tree["operations"]:
                    InsertionPoint(block).insert(self._read_op(nested))

    def _read_op(self, tree: dict[str, Any]) -> Operation:
        attributes = {k: Attribute._wrap(v) for k, v in tree["attributes"].items()}
        op = Operation(tree["name"], (), attributes, self._locate(tree))
        op._add_results(Type._wrap(result["type"]) for result in tree["results"])
        for result, described in zip(op.results, tree["results"], strict=True):
            self._entities[described["id"]] = result
        op.regions += (Region(op) for _ in tree["regions"])
        self._read_regions(op, tree)
        self._unlinked.append((op, tree))
        return op

    def _link(self) -> None:
        for op, tree in self._unlinked:
            op.operands += (self._entities[id] for id in tree["operands"])
            op.successors += (self._entities[id] for id in tree["successors"])

    def read(self, tree: dict[str, Any]) -> Operation:
        op = self._read_op(tree)
        self._link()
        return op

    def fill_regions(self, op: Operation, tree: dict[str, Any]) -> None:
        self._read_regions(op, tree)
        self._link()
