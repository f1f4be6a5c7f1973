"""The transform dialect. Each extension, `rota` among them, is a submodule."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, Unpack

from rota import ir
from rota.dialects._support import (
    Operand,
    Operands,
    Place,
    get_results,
    get_value,
    get_values,
)
from rota.dialects.transform import _init_gen as _gen
from rota.dialects.transform._init_gen import *
from rota.ir._context import quote
from rota.ir._types import Keyword


class AnyOpType(ir.Type, Keyword):
    _PATTERN = "!transform.any_op$"


class AnyValueType(ir.Type, Keyword):
    _PATTERN = "!transform.any_value$"


class AnyParamType(ir.Type, Keyword):
    _PATTERN = "!transform.any_param$"


class OperationType(ir.Type):
    _PATTERN = "!transform.op<"

    @classmethod
    def get(cls, operation_name: str, context: ir.Context | None = None) -> Self:
        return cls.parse(f"!transform.op<{quote(operation_name)}>", context)


class ParamType(ir.Type):
    _PATTERN = "!transform.param<"

    @classmethod
    def get(cls, type: ir.Type, context: ir.Context | None = None) -> Self:
        return cls.parse(f"!transform.param<{type}>", context)


def any_op_t() -> AnyOpType:
    return AnyOpType.get()


class _Sequence(ir.OpView):
    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def bodyTarget(self) -> ir.BlockArgument:
        return self.body.arguments[0]

    @property
    def bodyExtraArgs(self) -> list[ir.BlockArgument]:
        return self.body.arguments[1:]


class NamedSequenceOp(_Sequence, _gen.NamedSequenceOp):
    def __init__(
        self,
        sym_name: str | ir.StringAttr,
        input_types: Sequence[ir.Type],
        result_types: Sequence[ir.Type],
        *,
        sym_visibility: str | None = None,
        arg_attrs: object = None,
        res_attrs: object = None,
        **place: Unpack[Place],
    ) -> None:
        """Marks the module around it as one that holds named sequences."""
        _gen.NamedSequenceOp.__init__(
            self,
            sym_name,
            ir.FunctionType.get(input_types, result_types),
            sym_visibility=sym_visibility,
            arg_attrs=arg_attrs,
            res_attrs=res_attrs,
            **place,
        )
        self.regions[0].blocks.append(*input_types)
        if parent := self.operation.parent:
            parent.attributes["transform.with_named_sequence"] = ir.UnitAttr.get()


named_sequence = NamedSequenceOp


class SequenceOp(_Sequence, _gen.SequenceOp):
    def __init__(
        self,
        failure_propagation_mode: _gen.FailurePropagationMode,
        results: Sequence[ir.Type],
        target: Operand | ir.Type,
        extra_bindings: Sequence[Operand | ir.Type] | None = None,
        **place: Unpack[Place],
    ) -> None:
        """At the top level, `target` and the bindings are types."""
        given = [target, *(extra_bindings or ())]
        root = None if isinstance(target, ir.Type) else target
        extras = [entry for entry in given[1:] if not isinstance(entry, ir.Type)]
        _gen.SequenceOp.__init__(
            self, results, failure_propagation_mode, extras, root=root, **place
        )
        self.regions[0].blocks.append(
            *(
                entry if isinstance(entry, ir.Type) else get_value(entry).type
                for entry in given
            )
        )


sequence = SequenceOp


class YieldOp(_gen.YieldOp):
    def __init__(
        self, operands: Operands | ir.Value = (), **place: Unpack[Place]
    ) -> None:
        super().__init__(operands, **place)


yield_ = YieldOp


class ApplyPatternsOp(_gen.ApplyPatternsOp):
    def __init__(
        self,
        target: Operand,
        apply_cse: bool = False,
        max_iterations: int | None = None,
        max_num_rewrites: int | None = None,
        **place: Unpack[Place],
    ) -> None:
        super().__init__(
            target,
            apply_cse=apply_cse,
            max_iterations=max_iterations,
            max_num_rewrites=max_num_rewrites,
            **place,
        )
        self.regions[0].blocks.append()

    @property
    def patterns(self) -> ir.Block:
        return self.regions[0].blocks[0]


apply_patterns = ApplyPatternsOp


class ForeachOp(_gen.ForeachOp):
    def __init__(
        self,
        results: Sequence[ir.Type],
        targets: Operands,
        *,
        with_zip_shortest: bool = False,
        **place: Unpack[Place],
    ) -> None:
        super().__init__(results, targets, with_zip_shortest=with_zip_shortest, **place)
        self.regions[0].blocks.append(*(target.type for target in self.operands))

    @property
    def body(self) -> ir.Block:
        return self.regions[0].blocks[0]

    @property
    def bodyTargets(self) -> list[ir.BlockArgument]:
        return self.body.arguments


foreach = ForeachOp


class ApplyRegisteredPassOp(_gen.ApplyRegisteredPassOp):
    def __init__(
        self,
        result: ir.Type,
        target: Operand,
        pass_name: str,
        *,
        options: Mapping[str, object] | None = None,
        **place: Unpack[Place],
    ) -> None:
        """An option's value may be a param, or a list with some."""
        params: list[ir.Value] = []

        def encode(value: object) -> object:
            if isinstance(value, Operand):
                params.append(get_value(value))
                return ir.Attribute.parse(
                    f"#transform.param_operand<index={len(params) - 1}>"
                )
            return (
                [encode(entry) for entry in value]
                if isinstance(value, list | tuple)
                else value
            )

        encoded = {name: encode(value) for name, value in (options or {}).items()}
        super().__init__(result, target, pass_name, params, options=encoded, **place)


def apply_registered_pass(
    result: ir.Type,
    target: Operand,
    pass_name: str,
    *,
    options: Mapping[str, object] | None = None,
    **place: Unpack[Place],
) -> ir.OpResult:
    return ApplyRegisteredPassOp(
        result, target, pass_name, options=options, **place
    ).result


class ReplicateOp(_gen.ReplicateOp):
    def __init__(
        self, pattern: Operand, handles: Operands, **place: Unpack[Place]
    ) -> None:
        super().__init__(
            [h.type for h in get_values(handles)], pattern, handles, **place
        )


def replicate(pattern: Operand, handles: Operands, **place: Unpack[Place]) -> Any:
    return get_results(ReplicateOp(pattern, handles, **place))


def cast(result_type: ir.Type, target: Operand, **place: Unpack[Place]) -> ir.OpResult:
    return _gen.CastOp(result_type, target, **place).result


def get_parent_op(
    result_type: ir.Type, target: Operand, **keywords: Any
) -> ir.OpResult:
    return _gen.GetParentOp(result_type, target, **keywords).result
