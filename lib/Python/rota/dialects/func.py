"""The func dialect."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _func_gen as _gen
from rota.dialects._func_gen import *
from rota.dialects._function import FunctionLike, Signature, get_function_type
from rota.dialects._support import (
    Operand,
    Operands,
    Place,
    fill_block,
    get_results,
    get_values,
)


class FuncOp(FunctionLike, _gen.FuncOp):
    def __init__(
        self,
        name: str,
        type: Signature,
        *,
        visibility: str | None = None,
        body_builder: Callable[["FuncOp"], object] | None = None,
        **place: Unpack[Place],
    ) -> None:
        """`type` may be a pair of lists: the inputs and the results."""
        _gen.FuncOp.__init__(
            self, name, get_function_type(type), sym_visibility=visibility, **place
        )
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def visibility(self) -> ir.StringAttr | None:
        return self.attributes.get("sym_visibility")

    @classmethod
    def from_py_func(
        cls,
        *inputs: ir.Type,
        results: Sequence[ir.Type] | None = None,
        name: str | None = None,
    ) -> Callable[[Callable[..., Any]], "Caller"]:
        """A decorator that builds a function by calling Python's on its arguments.

        What that returns is returned, and gives the result types.
        """

        def decorate(body: Callable[..., Any]) -> Caller:
            op = cls(name or body.__name__, (inputs, results or ()))
            parameters = inspect.signature(body).parameters.values()
            names = [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD]
            block = op.add_entry_block()
            for argument, label in zip(block.arguments, names, strict=False):
                argument.location = ir.Location.name(label, argument.location)
            extras = {p.name: op for p in parameters if p.name == "func_op"}
            returned = fill_block(
                block,
                lambda *arguments: body(*arguments, **extras),
                "func.return",
                op.location,
            )
            if results is None:
                types = [value.type for value in returned]
                op.attributes["function_type"] = ir.FunctionType.get(inputs, types)
            return Caller(op)

        return decorate


class Caller:
    """What a decorated function becomes. Calling it builds a `func.call`."""

    def __init__(self, func_op: FuncOp) -> None:
        self.func_op = func_op

    def __call__(self, *arguments: Operand) -> Any:
        return get_results(CallOp(self.func_op, arguments))


func = FuncOp.from_py_func


class CallOp(_gen.CallOp):
    def __init__(
        self,
        callee_or_results: FuncOp | Sequence[ir.Type],
        arguments_or_callee: Operands | str | ir.Attribute,
        arguments: Operands = (),
        **place: Unpack[Place],
    ) -> None:
        """Takes a function and arguments, or result types, a name and arguments."""
        if isinstance(callee_or_results, FuncOp):
            callee = callee_or_results
            operands = get_values(arguments_or_callee)
            super().__init__(callee.type.results, callee.name.value, operands, **place)
        else:
            super().__init__(callee_or_results, arguments_or_callee, arguments, **place)
