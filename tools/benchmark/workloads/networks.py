"""Three PyTorch networks, and their export with torch-mlir.

Usage: python -m benchmark.workloads.networks FOLDER [--small] [NAME]...

Writes NAME.mlir. With --small it also writes NAME.npz, which holds an input and
PyTorch's result, for the tests.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class TransformerBlock(nn.Module):
    def __init__(self, width: int, heads: int, tokens: int) -> None:
        super().__init__()
        self.heads = heads
        self.before_attention = nn.LayerNorm(width)
        self.query, self.key, self.value, self.mix = (
            nn.Linear(width, width) for _ in range(4)
        )
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width),
            nn.GELU(),
            nn.Linear(4 * width, width),
        )
        causal = torch.full((tokens, tokens), -torch.inf).triu(1)
        self.register_buffer("mask", causal)

    def forward(self, x: Tensor) -> Tensor:
        normed = self.before_attention(x)
        query, key, value = (
            project(normed).unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        if torch.compiler.is_exporting() and self.spells_attention:
            scores = query @ key.transpose(-2, -1) * query.shape[-1] ** -0.5
            mixed = (scores + self.mask).softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(
                query, key, value, self.mask
            )
        x = x + self.mix(mixed.transpose(1, 2).flatten(2))
        return x + self.feed_forward(x)

    # torch-mlir lowers the fused op to a dialect of its own.
    spells_attention = False


def _convnet(width: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(3, width, 3, padding=1),
        nn.BatchNorm2d(width),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(width, width, 3, padding=1, groups=width),
        nn.Conv2d(width, 2 * width, 3, stride=2, padding=1),
        nn.ReLU(),
        nn.Conv2d(2 * width, 2 * width, 3, padding=2, dilation=2),
        nn.ReLU(),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(2 * width, 10),
    )


def _mlp(width: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(width, 2 * width),
        nn.ReLU(),
        nn.Linear(2 * width, 2 * width),
        nn.Tanh(),
        nn.Linear(2 * width, 10),
        nn.Softmax(-1),
    )


def build(name: str, *, small: bool = False) -> tuple[nn.Module, Tensor]:
    """The network, with the same weights on every call, and an input for it."""
    torch.manual_seed(0)
    if name == "mlp":
        width, batch = (12, 5) if small else (512, 128)
        return _mlp(width).eval(), torch.randn(batch, width)
    if name == "transformer":
        width, heads, tokens = (12, 2, 18) if small else (384, 6, 256)
        network = TransformerBlock(width, heads, tokens)
        return network.eval(), torch.randn(1, tokens, width)
    width, batch, side = (4, 1, 18) if small else (64, 4, 64)
    return _convnet(width).eval(), torch.randn(batch, 3, side, side)


def export(name: str, folder: Path, *, small: bool) -> None:
    from torch_mlir import fx

    network, example = build(name, small=small)
    if small:
        with torch.no_grad():
            result = network(example)
        np.savez(folder / f"{name}.npz", input=example, result=result)
    TransformerBlock.spells_attention = True
    # The small MLP takes any batch, which gives it asserts on its sizes.
    open_sizes = ({0: torch.export.Dim.DYNAMIC},) if small and name == "mlp" else None
    module = fx.export_and_import(
        network,
        example,
        output_type="linalg-on-tensors",
        func_name=name,
        dynamic_shapes=open_sizes,
    )
    (folder / f"{name}.mlir").write_text(str(module))


def main() -> None:
    parser = argparse.ArgumentParser(description="Exports networks with torch-mlir.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["mlp", "transformer", "convnet"])
    parser.add_argument("--small", action="store_true")
    options = parser.parse_intermixed_args()
    for name in options.names:
        export(name, options.folder, small=options.small)


if __name__ == "__main__":
    main()
