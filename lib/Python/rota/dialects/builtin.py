"""The builtin dialect."""

from typing import Unpack

from rota import ir
from rota.dialects import _builtin_gen as _gen
from rota.dialects._builtin_gen import *
from rota.dialects._support import Place


class ModuleOp(_gen.ModuleOp):
    def __init__(self, *, sym_name: str | None = None, **place: Unpack[Place]) -> None:
        super().__init__(sym_name=sym_name, **place)
        self.regions[0].blocks.append()

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]
