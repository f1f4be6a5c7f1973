"""Compiles Triton's f16 matmul of 4096 cubed, with no GPU.

Usage: python -m benchmark.gpu.triton_cubin CHIP CUBIN BM BN BK STAGES WARPS
"""

import sys
from pathlib import Path

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from benchmark.gpu.device.triton_kernels import on_pointers, on_tma


def main(chip: str, cubin: str, *tile: str) -> None:
    bm, bn, bk, stages, warps = map(int, tile)
    constants: dict[str, object] = dict.fromkeys("mnk", 4096)
    constants |= {"bm": bm, "bn": bn, "bk": bk}
    kernel, types = on_pointers, {"a": "*fp16", "b": "*fp16", "c": "*fp32"}
    if chip == "sm_90a":
        kernel = on_tma
        types["a"] = f"tensordesc<fp16[{bm}, {bk}]>"
        types["b"] = f"tensordesc<fp16[{bk}, {bn}]>"
        constants |= {"bias": None, "is_turned": False, "activation": ""}
    signature = {name: types.get(name, "constexpr") for name in kernel.arg_names}
    aligned = {
        (place,): [["tt.divisibility", 16]]
        for place, text in enumerate(signature.values())
        if text.startswith("*")
    }
    compiled = triton.compile(
        ASTSource(kernel, signature, constants, aligned),
        target=GPUTarget("cuda", int(chip[3:5]), 32),
        options={"num_stages": stages, "num_warps": warps},
    )
    Path(cubin).write_bytes(compiled.asm["cubin"])


if __name__ == "__main__":
    main(*sys.argv[1:])
