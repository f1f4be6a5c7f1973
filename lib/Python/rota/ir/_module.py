"""The top of a payload or of a schedule."""

from typing import Self

from rota.ir._context import Context, Location
from rota.ir._importer import Importer
from rota.ir._operations import Block, Operation
from rota.ir._server import ask


class Module:
    """`rota.compile` and the other commands take one as it is."""

    def __init__(self, operation: Operation) -> None:
        self.operation = operation

    @classmethod
    def create(cls, loc: Location | None = None) -> Self:
        operation = Operation.create("builtin.module", regions=1, loc=loc, ip=False)
        operation.regions[0].blocks.append()
        return cls(operation)

    @classmethod
    def parse(cls, asm: str | bytes, context: Context | None = None) -> Self:
        """Takes text, and no bytecode."""
        asm = asm if isinstance(asm, str) else asm.decode()
        if "dense_resource<" in asm:
            raise ValueError(
                "cannot hold dense resources; give the text to the command"
            )
        with context or Context.current:
            return cls(Importer().read(ask("module", asm)))

    @property
    def body(self) -> Block:
        return self.operation.regions[0].blocks[0]

    @property
    def context(self) -> Context:
        return self.operation.context

    def __str__(self) -> str:
        return str(self.operation)
