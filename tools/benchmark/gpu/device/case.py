"""A case of the manifest, with its seeded inputs and PyTorch's result."""

import ctypes
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .forms import compute_expected

BUNDLE = Path(__file__).resolve().parents[1]
DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "i8": torch.int8,
    "i32": torch.int32,
}


@dataclass(frozen=True)
class Case:
    name: str
    form: str
    shapes: list[list[int]]
    flops: int
    tolerance: float
    allows_tf32: bool
    # By their knobs. The default has none.
    libraries: dict[str, str]

    def locate(self, knobs: str = "") -> Path:
        return BUNDLE / "kernels" / self.libraries[knobs]

    def read_signature(self) -> Any:
        library = ctypes.CDLL(str(self.locate()))
        text = ctypes.c_char.in_dll(library, f"rota_{self.name}_signature")
        return json.loads(ctypes.string_at(ctypes.addressof(text)))

    def make_problem(self, device: str) -> tuple[list[Tensor], Tensor, torch.dtype]:
        """The inputs, the result in f64, and the type that it is to have."""
        signature = self.read_signature()
        random = torch.Generator(device).manual_seed(0)
        inputs = []
        for shape, argument in zip(self.shapes, signature["arguments"], strict=True):
            dtype = DTYPES[argument["type"]]
            values = torch.rand(shape, generator=random, device=device) * 2 - 1
            inputs.append((values * (127 if dtype == torch.int8 else 1)).to(dtype))
        expected = compute_expected(self.form, inputs)
        return inputs, expected, DTYPES[signature["results"][0]["type"]]


def read_cases() -> list[Case]:
    manifest = json.loads((BUNDLE / "manifest.json").read_text())
    return [Case(**entry) for entry in manifest["cases"]]


def measure_error(actual: Tensor, expected: Tensor) -> float:
    """The largest, as `rota-runner` scales it. A NaN counts as infinite."""
    scale = expected.abs() + expected.square().mean().sqrt()
    errors = (actual.double() - expected).abs() / scale
    return float(errors.nan_to_num(nan=float("inf")).max())
