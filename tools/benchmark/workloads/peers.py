"""Sets each framework up as its docs advise. Only a worker imports them."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmark.contenders import install_onednn
from benchmark.workloads.problems import NETWORKS, Problem

Array = NDArray[Any]
THREADS = len(os.sched_getaffinity(0))


class Call(NamedTuple):
    description: str
    # Returns the result, unless it writes that in place.
    run: Callable[[], Any]


def _on_torch(name: str, function: Callable[..., Any], inputs: list[Array]) -> Call:
    import torch

    torch.set_num_threads(THREADS)
    torch.set_grad_enabled(False)
    tensors = [torch.from_numpy(array) for array in inputs]
    return Call(f"{name} {torch.__version__}", lambda: function(*tensors))


def _build_module(kind: str) -> Any:
    import torch

    from benchmark.workloads.torch_forms import build_module

    module = build_module(kind)
    return module.to(memory_format=torch.channels_last) if kind == "convnet" else module


def eager(problem: Problem, inputs: list[Array], _: Array) -> Call:
    return _on_torch("PyTorch", _build_module(problem.kind).forward, inputs)


def inductor(problem: Problem, inputs: list[Array], _: Array) -> Call:
    import torch

    options = {"freezing": problem.kind in NETWORKS, "compile_threads": 1}
    compiled = torch.compile(_build_module(problem.kind), options=options)
    return _on_torch("torch.compile", compiled, inputs)


def onednn_fused(problem: Problem, inputs: list[Array], _: Array) -> Call:
    from benchmark.workloads.torch_forms import FUSED

    return _on_torch("oneDNN's post-ops in PyTorch", FUSED[problem.kind], inputs)


def onednn_i8(_: Problem, inputs: list[Array], result: Array) -> Call:
    gemm = ctypes.CDLL(str(install_onednn())).dnnl_gemm_s8s8s32
    (m, k), n = inputs[0].shape, result.shape[1]
    a, b, c = (ctypes.c_void_p(array.ctypes.data) for array in (*inputs, result))
    rows, columns, terms = map(ctypes.c_int64, (m, n, k))
    plain, fixed, offset = ord("N"), ord("F"), ctypes.pointer(ctypes.c_int32(0))
    one, zero = ctypes.c_float(1), ctypes.c_float(0)
    arguments = [plain, plain, fixed, rows, columns, terms, one, a, terms, 0]
    arguments += [b, columns, 0, zero, c, columns, offset]

    def run() -> None:
        gemm(*arguments)

    return Call("oneDNN dnnl_gemm_s8s8s32", run)


def openblas(_: Problem, inputs: list[Array], result: Array) -> Call:
    def run() -> None:
        np.matmul(inputs[0], inputs[1], out=result)

    return Call(f"OpenBLAS in NumPy {np.__version__}", run)


def _export_onnx(problem: Problem, inputs: list[Array], path: Path) -> None:
    import onnx

    if problem.kind in ("matmul", "batch_matmul", "matvec", "matmul_i8"):
        name = "MatMulInteger" if problem.kind == "matmul_i8" else "MatMul"
        ports = [
            onnx.helper.make_tensor_value_info(
                port, onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape
            )
            for port, (shape, dtype) in zip("abc", problem.tensors, strict=True)
        ]
        node = onnx.helper.make_node(name, ["a", "b"], ["c"])
        graph = onnx.helper.make_graph([node], name, ports[:2], ports[2:])
        opsets = [onnx.helper.make_opsetid("", 23)]
        model = onnx.helper.make_model_gen_version(graph, opset_imports=opsets)
        onnx.save(model, path)
        return

    import torch

    from benchmark.workloads.torch_forms import build_module

    tensors = tuple(torch.from_numpy(array) for array in inputs)
    module = build_module(problem.kind)
    torch.onnx.export(module, tensors, path, opset_version=23, verbose=False)


def onnx_runtime(problem: Problem, inputs: list[Array], result: Array) -> Call:
    import onnxruntime

    path = problem.payload.with_suffix(".onnx")
    if not path.exists():
        _export_onnx(problem, inputs, path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(path, options)
    binding = session.io_binding()
    for port, array in zip(session.get_inputs(), inputs, strict=True):
        binding.bind_cpu_input(port.name, array)
    output = onnxruntime.OrtValue.ortvalue_from_numpy(result)
    binding.bind_ortvalue_output(session.get_outputs()[0].name, output)
    return Call(
        f"ONNX Runtime {onnxruntime.__version__}",
        lambda: session.run_with_iobinding(binding),
    )


def iree(problem: Problem, inputs: list[Array], _: Array) -> Call:
    from importlib.metadata import version

    from iree import runtime

    path = problem.payload.with_suffix(".vmfb")
    if not path.exists():
        flags = [
            "--iree-hal-target-device=local",
            "--iree-hal-local-target-device-backends=llvm-cpu",
            "--iree-llvmcpu-target-cpu=host",
            "--iree-opt-level=O3",
            "--iree-opt-data-tiling",
        ]
        compiler = Path(sys.executable).with_name("iree-compile")
        subprocess.run([compiler, *flags, problem.payload, "-o", path], check=True)
    runtime.flags.parse_flags(
        f"--task_topology_cpu_ids={','.join(map(str, os.sched_getaffinity(0)))}",
        "--device_allocator=caching",
    )
    driver = "local-sync" if THREADS == 1 else "local-task"
    module = runtime.load_vm_flatbuffer(path.read_bytes(), driver=driver)
    device = module._context.config.device
    arrays = [runtime.asdevicearray(device, array) for array in inputs]
    function = module[problem.payload.stem]
    return Call(f"IREE {version('iree-base-runtime')}", lambda: function(*arrays))


SETUPS = {
    setup.__name__: setup
    for setup in (
        eager,
        inductor,
        onednn_fused,
        onednn_i8,
        openblas,
        onnx_runtime,
        iree,
    )
}
