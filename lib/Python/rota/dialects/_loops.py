"""What the loops and the branches of the scf and the affine dialects share."""

from collections.abc import Iterator
from typing import Any

from rota import ir


class SerialLoop(ir.OpView):
    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def induction_variable(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def inner_iter_args(self) -> list[ir.BlockArgument]:
        return self.body.arguments[1:]

    def _enter_body(self, terminator: str) -> Iterator[Any]:
        """Yields once, with the insertion point in the body."""
        index, carried = self.induction_variable, self.inner_iter_args
        with ir.InsertionPoint(self.body):
            if len(carried) > 1:
                yield index, tuple(carried), self.results
            else:
                yield (index, carried[0], self.result) if carried else index
            if not carried and not self.body._ends_with(terminator):
                ir.Operation.create(terminator, loc=self.location)


class Branch(ir.OpView):
    def _add_blocks(self, has_else: bool) -> None:
        for region in self.regions[: 1 + has_else]:
            region.blocks.append()

    @property
    def then_block(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def else_block(self) -> ir.Block | Any:
        """None if there is none."""
        return next(iter(self.regions[1].blocks), None)
