"""Generates the op builders of `rota.dialects` from ODS.

Upstream's generator writes them, so they have upstream's names and argument order.
A dialect that has conveniences in the source tree gets `_NAME_gen.py`, which exports
the builders that those do not replace. Any other gets `NAME.py`.
"""

import argparse
import ast
import re
from pathlib import Path

from shorthands import write_shorthands
from tablegen import Definitions

SOURCES = Path(__file__).resolve().parents[1] / "rota" / "dialects"

PAYLOAD_DIALECTS = {
    "affine": ["Affine/IR/AffineOps"],
    "arith": ["Arith/IR/ArithOps"],
    "bufferization": ["Bufferization/IR/BufferizationOps"],
    "builtin": ["../IR/BuiltinOps"],
    "cf": ["ControlFlow/IR/ControlFlowOps"],
    "complex": ["Complex/IR/ComplexOps"],
    "func": ["Func/IR/FuncOps"],
    "gpu": ["GPU/IR/GPUOps"],
    "index": ["Index/IR/IndexOps"],
    "linalg": [f"Linalg/IR/Linalg{part}Ops" for part in ("", "Structured", "Relayout")],
    "llvm": ["LLVMIR/LLVMOps", "LLVMIR/LLVMIntrinsicOps"],
    "math": ["Math/IR/MathOps"],
    "memref": ["MemRef/IR/MemRefOps"],
    "nvgpu": ["NVGPU/IR/NVGPUOps"],
    "nvvm": ["LLVMIR/NVVMOps"],
    "scf": ["SCF/IR/SCFOps"],
    "smt": ["SMT/IR/SMT"],
    "tensor": ["Tensor/IR/TensorOps"],
    "ub": ["UB/IR/UBOps"],
    "vector": ["Vector/IR/VectorOps"],
}
TRANSFORM_EXTENSIONS = {
    "__init__": ["Transform/IR/TransformOps"],
    "affine": ["Affine/TransformOps/AffineTransformOps"],
    "arm_neon": ["ArmNeon/TransformOps/ArmNeonVectorTransformOps"],
    "arm_sve": ["ArmSVE/TransformOps/ArmSVEVectorTransformOps"],
    "bufferization": ["Bufferization/TransformOps/BufferizationTransformOps"],
    "debug": ["Transform/DebugExtension/DebugExtensionOps"],
    "dlti": ["DLTI/TransformOps/DLTITransformOps"],
    "func": ["Func/TransformOps/FuncTransformOps"],
    "gpu": ["GPU/TransformOps/GPUTransformOps"],
    "irdl": ["Transform/IRDLExtension/IRDLExtensionOps"],
    "loop": [
        "SCF/TransformOps/SCFTransformOps",
        "Transform/LoopExtension/LoopExtensionOps",
    ],
    "memref": ["MemRef/TransformOps/MemRefTransformOps"],
    "nvgpu": ["NVGPU/TransformOps/NVGPUTransformOps"],
    "pdl": ["Transform/PDLExtension/PDLExtensionOps"],
    "smt": ["Transform/SMTExtension/SMTExtensionOps"],
    "sparse_tensor": ["SparseTensor/TransformOps/SparseTensorTransformOps"],
    "structured": [f"Linalg/TransformOps/Linalg{p}Ops" for p in ("Transform", "Match")],
    "tensor": ["Tensor/TransformOps/TensorTransformOps"],
    "tune": ["Transform/TuneExtension/TuneExtensionOps"],
    "vector": ["Vector/TransformOps/VectorTransformOps"],
    "x86vector": ["X86Vector/TransformOps/X86VectorTransformOps"],
    "xegpu": ["XeGPU/TransformOps/XeGPUTransformOps"],
}

# The classes that upstream lets one call without types, and how many those are.
OPTIONAL_RESULT_TYPES = {
    "bufferization": {"EmptyTensorToAllocTensorOp": 1, "OneShotBufferizeOp": 1},
    "gpu": {"MapForallToBlocks": 1, "MapNestedForallToThreads": 1},
    "memref": {"MemRefAllocaToGlobalOp": 2, "MemRefMultiBufferOp": 1},
    "structured": {
        "DecomposeOp": 1,
        "FuseIntoContainingOp": 2,
        "GeneralizeOp": 1,
        "InterchangeOp": 1,
        "MapCopyToThreadsOp": 2,
        "ScalarizeOp": 1,
        "VectorizeChildrenAndApplyPatternsOp": 1,
    },
    "tensor": {"MakeLoopIndependentOp": 1},
}

HEADER = """\
# Generated from ODS when Rota was built.
# mypy: ignore-errors

from __future__ import annotations

import builtins
from enum import IntEnum, IntFlag, auto
from typing import Any, Optional as _Optional, Sequence as _Sequence, Union as _Union

from rota import ir as _ods_ir
from rota.dialects import _support
from rota.dialects._support import (
    get_context as _ods_get_default_loc_context,
    get_equal_group as _ods_equally_sized_accessor,
    get_segment as _ods_segmented_accessor,
    get_values as _get_op_results_or_values,
)
from rota.ir import register_attribute_builder
from rota.ir._attribute_builders import add_array_builder as _add_array_builder
"""

# From what upstream's native bindings need to what `rota.ir` does.
EDITS = {
    r"^@_ods_cext\..*\n": "",
    r"(def __init__\(self, .*\)):$": r"\1 -> None:",
    r"(_ods_ir\.\w+)\[_ods_ir\.\w+\]": r"\1",
    # The conveniences give the block under these names.
    r"(def (body|patterns)\(self\) -> )_ods_ir\.Region": r"\1Any",
    r"_ods_ir\.OpOperandList": "builtins.list[_ods_ir.Value]",
    r"_ods_ir\.RegionSequence": "builtins.list[_ods_ir.Region]",
}


def write_classes(definitions: Definitions, dialect: str) -> str:
    enums = definitions.generate("-gen-python-enum-bindings")
    ops = definitions.generate("-gen-python-op-bindings", f"-bind-dialect={dialect}")
    text = enums.partition("_ods_ir = _ods_cext.ir\n")[2]
    text += ops.partition(f'DIALECT_NAMESPACE = "{dialect}"\n')[2]
    for pattern, replacement in EDITS.items():
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    # The generator names an attribute with a constraint by a number.
    text = re.sub(
        r"(?<=')anonymous_\d+", lambda m: definitions.name_attribute(m[0]), text
    )
    for kind in sorted(set(re.findall(r"AttrBuilder\.get\('(\w+)'", text))):
        if element := definitions.records[kind].get("elementAttr"):
            name = definitions.name_attribute(element["def"])
            text += f"_add_array_builder({kind!r}, {name!r})\n"
    return text


def write_named_functions(text: str) -> str:
    """Gives each named linalg op the function `matmul(*ins, outs, **attributes)`."""
    return re.sub(
        r"^def (\w+)\(result_tensors, inputs, outputs, .*\n  op = (\w+).*\n.*",
        r"def \1(*ins: _support.Operand, outs: _support.Operands, "
        r"**attributes: Any) -> Any:"
        r"\n  return _support.build_named(\2, ins, outs, attributes)",
        text,
        flags=re.MULTILINE,
    )


def make_result_types_optional(text: str, counts: dict[str, int]) -> str:
    for name, count in counts.items():
        text = re.sub(
            rf"(^class {name}\(.*?^)(  def __init__)",
            rf"\1  @_support.default_result_types({count})\n\2",
            text,
            count=1,
            flags=re.MULTILINE | re.DOTALL,
        )
    return text


def list_names(text: str) -> set[str]:
    names = set()
    for node in ast.parse(text).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            names.update(t.id for t in node.targets if isinstance(t, ast.Name))
    return {name for name in names if not name.startswith("_")}


def write_module(folder: Path, module: Path, text: str) -> None:
    names = list_names(text)
    if (SOURCES / module).exists():
        names -= list_names((SOURCES / module).read_text())
        module = module.with_stem(f"_{module.stem.strip('_')}_gen")
    (folder / module).parent.mkdir(parents=True, exist_ok=True)
    (folder / module).write_text(
        f"{HEADER}\n__all__ = {sorted(names)}\n{text}", encoding="utf-8"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder with LLVM's programs")
    parser.add_argument("package", type=Path, help="where the modules go")
    parser.add_argument("include_dirs", type=Path, nargs="+", help="Rota's first")
    options = parser.parse_args()
    folder = options.package / "dialects"

    def load_stock(stems: list[str]) -> Definitions:
        files = [f"mlir/Dialect/{stem}.td" for stem in stems]
        return Definitions(options.tools, options.include_dirs, files)

    def load_own(part: str) -> Definitions:
        files = sorted((options.include_dirs[0] / "rota" / part).glob("*Ops.td"))
        return Definitions(
            options.tools,
            options.include_dirs,
            [f"rota/{part}/{f.name}" for f in files],
        )

    for name, stems in PAYLOAD_DIALECTS.items():
        text = write_classes(load_stock(stems), name)
        if name == "linalg":
            text = write_named_functions(text)
        write_module(folder, Path(f"{name}.py"), text)
    for name, stems in TRANSFORM_EXTENSIONS.items():
        # Some of these files cannot be included together.
        text = "".join(write_classes(load_stock([s]), "transform") for s in stems)
        text = make_result_types_optional(text, OPTIONAL_RESULT_TYPES.get(name, {}))
        write_module(folder, Path(f"transform/{name}.py"), text)
    write_module(folder, Path("rota.py"), write_classes(load_own("Dialect"), "rota"))
    own = load_own("TransformOps")
    text = write_classes(own, "transform") + write_shorthands(own)
    write_module(folder, Path("transform/rota.py"), text)


if __name__ == "__main__":
    main()
