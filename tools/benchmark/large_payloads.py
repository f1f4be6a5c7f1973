"""Payloads with many kernels, or with large constants."""

import random
from collections.abc import Iterator

ACTIVATIONS = "tensor<32x64xf32>"
WEIGHTS = "tensor<64x64xf32>"


def _layer(number: int, weights: str, weights_type: str, rows: str) -> str:
    """A matmul and a tanh, from %x{number} to the next."""
    return f"""\
  %empty{number} = tensor.empty() : {rows}
  %zeros{number} = linalg.fill ins(%zero : f32) outs(%empty{number} : {rows}) -> {rows}
  %y{number} = linalg.matmul ins(%x{number}, {weights} : {rows}, {weights_type})
      outs(%zeros{number} : {rows}) -> {rows}
  %x{number + 1} = linalg.tanh ins(%y{number} : {rows})
      outs(%empty{number} : {rows}) -> {rows}
"""


def write_layers(kernels: int) -> Iterator[str]:
    """One function of `kernels` matmuls, each followed by an activation."""
    yield f"func.func @layers(%x0: {ACTIVATIONS}, %w: {WEIGHTS}) -> {ACTIVATIONS} {{\n"
    yield "  %zero = arith.constant 0.0 : f32\n"
    for number in range(kernels):
        yield _layer(number, "%w", WEIGHTS, ACTIVATIONS)
    yield f"  return %x{kernels} : {ACTIVATIONS}\n}}\n"


def write_constants(megabytes: int) -> Iterator[str]:
    """Ten matmuls, whose weights are distinct constants of that size in all."""
    columns = megabytes * (1 << 20) // 4 // 10 // 1024
    inputs, weights = "tensor<8x1024xf32>", f"tensor<1024x{columns}xf32>"
    rows = f"tensor<8x{columns}xf32>"
    draw = random.Random(0)
    yield f"func.func @constants(%x: {inputs}, %y0: {rows}) -> {rows} {{\n"
    for number in range(10):
        # Little-endian floats from 0.5 to 1, with either sign.
        row = "".join(
            f"{draw.getrandbits(16):04X}{draw.getrandbits(7):02X}{draw.choice('3B')}F"
            for _ in range(columns)
        )
        yield f'  %w{number} = arith.constant dense<"0x'
        yield from (row[8 * shift :] + row[: 8 * shift] for shift in range(1024))
        yield f'"> : {weights}\n'
        yield f"  %y{number + 1} = linalg.matmul ins(%x, %w{number}"
        yield f" : {inputs}, {weights}) outs(%y{number} : {rows}) -> {rows}\n"
    yield f"  return %y10 : {rows}\n}}\n"
