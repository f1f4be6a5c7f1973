"""The problems to time, and the payloads through which Rota solves them."""

from dataclasses import dataclass
from pathlib import Path

from benchmark import ROOT
from benchmark.goals import ANY_SHAPE, FIXED_SHAPES, Goal
from benchmark.shapes import Shape

WORKLOADS = ROOT / "test/Workloads/Inputs"
STATIC_WORKLOADS = {
    "matmul_64": Shape(64, 64, 64),
    "matmul_1024": Shape(1024, 1024, 1024),
    "matmul_ragged": Shape(1000, 1023, 511),
    "matmul_wide": Shape(128, 3072, 768),
}
DYNAMIC_WORKLOAD_SHAPE = Shape(700, 900, 500)


@dataclass(frozen=True)
class Group:
    """Figures that are summarised together."""

    title: str
    goal: Goal


STATIC = Group("Static workloads", FIXED_SHAPES)
DYNAMIC = Group("Sizes given at the call", ANY_SHAPE)
SPECIALIZED = Group("Sizes given in the payload", ANY_SHAPE)


@dataclass(frozen=True)
class Case:
    """One problem. The peers' times serve every payload that solves it."""

    name: str
    shape: Shape
    # Each payload's function is named as its file.
    payloads: dict[Group, Path]


def workload(name: str) -> Path:
    return WORKLOADS / f"{name}.mlir"


def static_cases() -> list[Case]:
    return [
        Case(name, shape, {STATIC: workload(name)})
        for name, shape in STATIC_WORKLOADS.items()
    ]


def dynamic_case() -> Case:
    name = "matmul_dynamic"
    return Case(name, DYNAMIC_WORKLOAD_SHAPE, {DYNAMIC: workload(name)})


def shape_case(name: str, shape: Shape, sizes: str, folder: Path) -> Case:
    """`sizes` is `static`, `dynamic` or `both`."""
    payloads = {}
    if sizes != "static":
        payloads[DYNAMIC] = workload("matmul_dynamic")
    if sizes != "dynamic":
        payloads[SPECIALIZED] = _write_static_payload(shape, folder)
    return Case(name, shape, payloads)


def _write_static_payload(shape: Shape, folder: Path) -> Path:
    m, n, k = shape
    a, b, c = (f"tensor<{x}x{y}xf32>" for x, y in ((m, k), (k, n), (m, n)))
    path = folder / f"matmul_{shape}.mlir"
    path.write_text(f"""\
func.func @{path.stem}(%a: {a}, %b: {b}) -> {c} {{
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : {c}
  %init = linalg.fill ins(%zero : f32) outs(%empty : {c}) -> {c}
  %c = linalg.matmul ins(%a, %b : {a}, {b}) outs(%init : {c}) -> {c}
  return %c : {c}
}}
""")
    return path
