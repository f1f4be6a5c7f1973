"""What the functions of the func and the gpu dialects share."""

from collections.abc import Sequence

from rota import ir

Signature = ir.Type | ir.TypeAttr | tuple[Sequence[ir.Type], Sequence[ir.Type]]


def get_function_type(signature: Signature) -> ir.FunctionType:
    if isinstance(signature, tuple):
        return ir.FunctionType.get(*signature)
    return ir.FunctionType(
        signature.value if isinstance(signature, ir.TypeAttr) else signature
    )


class FunctionLike(ir.OpView):
    @property
    def name(self) -> ir.StringAttr:
        return ir.StringAttr(self.attributes["sym_name"])

    @property
    def type(self) -> ir.FunctionType:
        return get_function_type(self.attributes["function_type"])

    @property
    def is_external(self) -> bool:
        return not self.regions[0].blocks

    @property
    def entry_block(self) -> ir.Block:
        if self.is_external:
            raise IndexError("the function has no body; call add_entry_block")
        return self.regions[0].blocks[0]

    @property
    def arguments(self) -> list[ir.BlockArgument]:
        return self.entry_block.arguments

    def add_entry_block(
        self, arg_locs: Sequence[ir.Location] | None = None
    ) -> ir.Block:
        if not self.is_external:
            raise IndexError("the function has a body already")
        return self.regions[0].blocks.append(*self.type.inputs, arg_locs=arg_locs)
