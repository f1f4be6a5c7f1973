"""The gpu dialect."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Unpack

from rota import ir
from rota.dialects import _gpu_gen as _gen
from rota.dialects._function import FunctionLike, Signature, get_function_type
from rota.dialects._gpu_gen import *
from rota.dialects._support import (
    Number,
    Operand,
    Operands,
    Place,
    choose_integer_type,
    decorate_body,
    get_results,
    get_values,
    make_constant,
)

_Sizes = Sequence[Number] | Number


def gpu_async_token() -> ir.Type:
    return ir.Type.parse("!gpu.async.token")


class GPUModuleOp(_gen.GPUModuleOp):
    def __init__(
        self,
        sym_name: str | ir.StringAttr,
        *,
        targets: object = None,
        **place: Unpack[Place],
    ) -> None:
        """Marks the module around it as one that holds kernels."""
        super().__init__(sym_name, targets=targets, **place)
        if parent := self.operation.parent:
            parent.attributes["gpu.container_module"] = ir.UnitAttr.get()

    @property
    def body(self) -> ir.Block:
        """Made at first use."""
        blocks = self.regions[0].blocks
        return blocks[0] if blocks else blocks.append()


class GPUFuncOp(FunctionLike, _gen.GPUFuncOp):
    def __init__(
        self,
        function_type: Signature,
        sym_name: str | ir.StringAttr | None = None,
        arg_attrs: object = None,
        res_attrs: object = None,
        kernel: bool | None = None,
        workgroup_attrib_attrs: object = None,
        private_attrib_attrs: object = None,
        known_block_size: Sequence[int] | None = None,
        known_grid_size: Sequence[int] | None = None,
        known_cluster_size: Sequence[int] | None = None,
        body_builder: Callable[["GPUFuncOp"], object] | None = None,
        **place: Unpack[Place],
    ) -> None:
        block, grid, cluster = (
            None if sizes is None else ir.DenseI32ArrayAttr.get(sizes)
            for sizes in (known_block_size, known_grid_size, known_cluster_size)
        )
        _gen.GPUFuncOp.__init__(
            self,
            get_function_type(function_type),
            arg_attrs=arg_attrs,
            res_attrs=res_attrs,
            workgroup_attrib_attrs=workgroup_attrib_attrs,
            private_attrib_attrs=private_attrib_attrs,
            known_block_size=block,
            known_grid_size=grid,
            known_cluster_size=cluster,
            **place,
        )
        if sym_name is not None:
            self.attributes["sym_name"] = sym_name
        if kernel:
            self.attributes["gpu.kernel"] = ir.UnitAttr.get()
        if body_builder:
            with ir.InsertionPoint(self.add_entry_block()):
                body_builder(self)

    @property
    def is_kernel(self) -> bool:
        return "gpu.kernel" in self.attributes


def _describe_launch(
    sizes: dict[str, _Sizes | None],
    async_dependencies: Operands | None,
    shared_bytes: Number | None,
    place: Place,
) -> dict[str, Any]:
    """The keywords that both kinds of launch have. Sizes that are left out are 1."""
    dependencies = get_values(async_dependencies)
    keywords: dict[str, Any] = {
        "asyncToken": gpu_async_token() if dependencies else None,
        "asyncDependencies": dependencies,
    }
    numbers: dict[str, Number] = {}
    for name, given in sizes.items():
        if given is None:
            continue
        listed: list[Any] = list(given) if isinstance(given, Iterable) else [given]
        if not 1 <= len(listed) <= 3:
            raise ValueError(f"a {name} has one to three sizes, not {len(listed)}")
        numbers.update(
            zip((f"{name}Size{axis}" for axis in "XYZ"), [*listed, 1, 1], strict=False)
        )
    type = choose_integer_type(numbers.values())
    keywords |= {
        key: make_constant(number, type, place) for key, number in numbers.items()
    }
    if shared_bytes is not None:
        keywords["dynamicSharedMemorySize"] = make_constant(shared_bytes, "i32", place)
    return keywords


def _refer_to(kernel: GPUFuncOp) -> list[str]:
    module = kernel.operation.parent
    if module is None or module.name != GPUModuleOp.OPERATION_NAME:
        raise ValueError("a kernel must be in a gpu.module")
    return [module.attributes["sym_name"].value, kernel.name.value]


class LaunchFuncOp(_gen.LaunchFuncOp):
    def __init__(
        self,
        kernel: GPUFuncOp | Sequence[str] | ir.Attribute,
        grid_size: _Sizes,
        block_size: _Sizes,
        kernel_operands: Operands | None = None,
        async_dependencies: Operands | None = None,
        dynamic_shared_memory_size: Number | None = None,
        async_object: Operand | None = None,
        cluster_size: _Sizes | None = None,
        **place: Unpack[Place],
    ) -> None:
        """See `launch_func`."""
        sizes = {"grid": grid_size, "block": block_size, "cluster": cluster_size}
        super().__init__(
            kernel=_refer_to(kernel) if isinstance(kernel, GPUFuncOp) else kernel,
            kernelOperands=kernel_operands,
            asyncObject=async_object,
            **_describe_launch(
                sizes, async_dependencies, dynamic_shared_memory_size, place
            ),
            **place,
        )


def launch_func(
    kernel: GPUFuncOp | Sequence[str] | ir.Attribute,
    grid_size: _Sizes,
    block_size: _Sizes,
    kernel_operands: Operands | None = None,
    async_dependencies: Operands | None = None,
    dynamic_shared_memory_size: Number | None = None,
    async_object: Operand | None = None,
    cluster_size: _Sizes | None = None,
    **place: Unpack[Place],
) -> Any:
    """Returns the op, or its token if it has dependencies.

    `kernel` is the function, or the names of its module and of itself. Sizes are
    integers or values. Those of the grid and of a cluster both count blocks.
    """
    return get_results(
        LaunchFuncOp(
            kernel,
            grid_size,
            block_size,
            kernel_operands,
            async_dependencies,
            dynamic_shared_memory_size,
            async_object,
            cluster_size,
            **place,
        )
    )


class LaunchOp(_gen.LaunchOp):
    def __init__(
        self,
        grid_size: _Sizes,
        block_size: _Sizes,
        async_dependencies: Operands | None = None,
        dynamic_shared_memory_size: Number | None = None,
        **place: Unpack[Place],
    ) -> None:
        """The body takes the block's and the thread's indices, and then both sizes."""
        sizes: dict[str, _Sizes | None] = {"grid": grid_size, "block": block_size}
        super().__init__(
            **_describe_launch(
                sizes, async_dependencies, dynamic_shared_memory_size, place
            ),
            **place,
        )
        self.regions[0].blocks.append(*[ir.IndexType.get()] * 12)


def launch(
    grid_size: _Sizes,
    block_size: _Sizes,
    async_dependencies: Operands | None = None,
    dynamic_shared_memory_size: Number | None = None,
    **place: Unpack[Place],
) -> Callable[[Callable[..., Any]], Any]:
    """Decorates the body of a `LaunchOp`."""
    op = LaunchOp(
        grid_size, block_size, async_dependencies, dynamic_shared_memory_size, **place
    )
    return decorate_body(op, (), "gpu.terminator")


def printf(format: str, *args: Operand, **place: Unpack[Place]) -> _gen.PrintfOp:
    return _gen.PrintfOp(format, args, **place)


def wait(async_dependencies: Operands = (), **place: Unpack[Place]) -> ir.OpResult:
    return _gen.WaitOp(gpu_async_token(), async_dependencies, **place).result
