"""What a bundle measures."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmark.cases import workload
from benchmark.gpu import payloads
from benchmark.gpu.payloads import Function, Shape, Value
from benchmark.workloads import problems

# Relative to an element's size and the result's root mean square.
TOLERANCES = {"f32": 1e-4, "f16": 2e-3, "bf16": 2e-2, "i32": 0.0}
MOVES = ("transpose", "relayout_source", "relayout_result")


@dataclass(frozen=True)
class Case:
    name: str
    payload: str
    # Names its PyTorch form, or is the formula of a product.
    form: str
    shapes: list[Shape]
    flops: int
    tolerance: float
    options: tuple[str, ...] = ()


def _shrink(sizes: dict[str, int]) -> dict[str, int]:
    """Keeps what is ragged or unaligned so."""
    return {
        index: min(size, 2 if index in "bh" else 192 + size % 64)
        for index, size in sizes.items()
    }


def tensor_core_cases(*, is_reduced: bool) -> Iterator[Case]:
    def case(
        name: str,
        form: str,
        sizes: dict[str, int],
        build: Callable[[Function], Value],
    ) -> Case:
        function = Function(_shrink(sizes) if is_reduced else sizes, "dynamic" in name)
        result = build(function)
        is_attention, is_tf32 = form == "attention", "tf32" in name
        return Case(
            name,
            function.returning(name, result),
            form,
            function.shapes,
            (4 if is_attention else 2) * math.prod(function.sizes.values()),
            5e-3 if is_attention or is_tf32 else TOLERANCES[result.element],
            ("-s", "gpu/tf32") if is_tf32 else (),
        )

    def product(name: str, formula: str, types: str, **sizes: int) -> Case:
        return case(
            name, formula, sizes, lambda f: payloads.product(f, formula, *types.split())
        )

    plain, turned = "mk,kn->mn", "mk,nk->mn"
    for side in (1024, 2048, 4096, 8192):
        yield product(f"f16_{side}", plain, "f16 f32", m=side, n=side, k=side)
    for side in (4096, 8192):
        yield product(f"bf16_{side}", turned, "bf16 bf16", m=side, n=side, k=side)
    yield product("f16_turned_a", "km,kn->mn", "f16 f16", m=4096, n=4096, k=4096)
    yield product("f16_ragged", plain, "f16 f32", m=4000, n=3000, k=5000)
    yield product("f16_unaligned", plain, "f16 f32", m=4001, n=3003, k=5005)
    yield product("f16_dynamic", plain, "f16 f32", m=4096, n=4096, k=4096)
    yield product("f16_batch", "bmk,bkn->bmn", "f16 f16", b=32, m=1024, n=1024, k=512)
    yield product("f16_long_sum", plain, "f16 f32", m=256, n=256, k=32768)
    yield product("f16_few_rows", turned, "f16 f16", m=16, n=8192, k=8192)
    yield product("i8_4096", turned, "i8 i32", m=4096, n=4096, k=4096)
    yield product("f32_4096", plain, "f32 f32", m=4096, n=4096, k=4096)
    yield product("tf32_4096", turned, "f32 f32", m=4096, n=4096, k=4096)
    layer = {"m": 8192, "n": 4096, "k": 1024}
    yield case("f16_relu", "linear_relu", layer, lambda f: payloads.linear(f, "relu"))
    yield case("f16_gelu", "linear_gelu", layer, lambda f: payloads.linear(f, "gelu"))
    for head in (64, 128):
        sizes = {"h": 2048 // head, "q": 4096, "k": 4096, "d": head}
        yield case(f"attention_f16_{head}", "attention", sizes, payloads.attention)


def _read_workload(name: str, path: Path) -> Case:
    text = re.sub(r"func @\w+", f"func @{name}", path.read_text(), count=1)
    signature = next(line for line in text.splitlines() if "func.func" in line)
    *shapes, result = (
        tuple(map(int, sizes.split("x")))
        for sizes in re.findall(r"tensor<([\dx]+)x\w+>", signature)
    )
    is_matmul = name.startswith("matmul")
    count_flops = problems.FLOPS.get("matmul" if is_matmul else name, lambda _: 0)
    forms = {"batch_matmul": "bmk,bkn->bmn", "matvec": "mk,k->m"}
    form = "mk,kn->mn" if is_matmul else forms.get(name, name)
    tolerance = TOLERANCES["i32" if name == "matmul_i8" else "f32"]
    return Case(name, text, form, shapes, count_flops([*shapes, result]), tolerance)


def workload_cases(folder: Path, *, is_reduced: bool) -> Iterator[Case]:
    """The project's workloads. Reduced, those are left out that cannot shrink."""
    if not is_reduced:
        for name in ("matmul_f16", "matmul_f16_ragged", *problems.NAMES, *MOVES):
            yield _read_workload(name, workload(name))
        return
    yield _read_workload("matmul_f16_ragged", workload("matmul_f16_ragged"))
    for name, ranges in problems.RANGES.items():
        sizes = {size: 4 + 3 * place for place, size in enumerate(ranges)}
        if name == "conv_layer":
            sizes |= {82: sizes[80] + 2, 102: sizes[100] + 2}
        if name == "attention":
            sizes[64] = 64
        yield _read_workload(name, problems.resize(name, sizes, folder))
