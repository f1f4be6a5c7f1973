"""Each workload as a PyTorch user would write it, and on oneDNN's fused primitives."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmark.workloads import networks

Function = Callable[..., Tensor]


def _layernorm(x: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], gamma, beta)


def _linear_gelu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return functional.gelu(functional.linear(x, weight, bias))


def _fused_linear_gelu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "gelu", [], "none")


def _feed_forward(x: Tensor, *weights: Tensor) -> Tensor:
    gamma, beta, up, bias, down = weights
    return torch.addmm(x, _linear_gelu(_layernorm(x, gamma, beta), up, bias), down.T)


def _fused_feed_forward(x: Tensor, *weights: Tensor) -> Tensor:
    gamma, beta, up, bias, down = weights
    hidden = _fused_linear_gelu(_layernorm(x, gamma, beta), up, bias)
    return torch.ops.mkldnn._linear_pointwise.binary(hidden, x, down, None, "add")


def _conv_layer(image: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """The permutations are views, in the `channels_last` format."""
    image, weight = image.permute(0, 3, 1, 2), weight.permute(3, 2, 0, 1)
    return functional.conv2d(image, weight, bias).relu_().permute(0, 2, 3, 1)


def _fused_conv_layer(image: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    image, weight = image.permute(0, 3, 1, 2), weight.permute(3, 2, 0, 1)
    padding, stride, dilation, groups = [0, 0], [1, 1], [1, 1], 1
    return torch.ops.mkldnn._convolution_pointwise(
        image, weight, bias, padding, stride, dilation, groups, "relu", [], ""
    ).permute(0, 2, 3, 1)


def _attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """The fused kernel needs a batch."""
    return functional.scaled_dot_product_attention(
        query[None], key[None], value[None], scale=0.125
    )[0]


PLAIN: dict[str, Function] = {
    "matmul": torch.matmul,
    "batch_matmul": torch.bmm,
    "matvec": torch.mv,
    "matmul_i8": torch._int_mm,
    "softmax": lambda x: x.softmax(-1),
    "layernorm": _layernorm,
    "linear_gelu": _linear_gelu,
    "feed_forward": _feed_forward,
    "conv_layer": _conv_layer,
    "attention": _attention,
}
FUSED: dict[str, Function] = {
    "linear_gelu": _fused_linear_gelu,
    "feed_forward": _fused_feed_forward,
    "conv_layer": _fused_conv_layer,
}


class Workload(nn.Module):
    def __init__(self, function: Function) -> None:
        super().__init__()
        self.function = function

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.function(*inputs)


def build_module(kind: str) -> nn.Module:
    return Workload(PLAIN[kind]).eval() if kind in PLAIN else networks.build(kind)[0]
