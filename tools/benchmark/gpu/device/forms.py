"""Each case as a PyTorch user would write it, and on each library that has it."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

Form = Callable[..., Tensor]


def _layernorm(x: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], gamma, beta)


def _linear_gelu(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    return functional.gelu(functional.linear(x, weight, bias))


def _feed_forward(x: Tensor, *weights: Tensor) -> Tensor:
    gamma, beta, up, bias, down = weights
    return torch.addmm(x, _linear_gelu(_layernorm(x, gamma, beta), up, bias), down.T)


def _conv_layer(image: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    image, weight = image.permute(0, 3, 1, 2), weight.permute(3, 2, 0, 1)
    return functional.conv2d(image, weight, bias).relu_().permute(0, 2, 3, 1)


def _attention(*inputs: Tensor) -> Tensor:
    return functional.scaled_dot_product_attention(*(x[None] for x in inputs))[0]


def _attention_on(backend: SDPBackend, *inputs: Tensor) -> Tensor:
    with sdpa_kernel(backend):
        return _attention(*inputs)


def _relayout_source(x: Tensor) -> Tensor:
    padded = functional.pad(x[3:3999, 1:3999], (0, 2, 0, 4), value=1.5)
    return 2 * padded.view(125, 32, 125, 32).transpose(1, 2).reshape(15625, 1024)


def _relayout_result(x: Tensor) -> Tensor:
    moved = (2 * x).view(16, 500, 16, 64).transpose(1, 2).reshape(256, 500, 64)
    return functional.pad(moved, (0, 0, 2, 10), value=-1.0)


FORMS: dict[str, Form] = {
    "softmax": lambda x: x.softmax(-1),
    "layernorm": _layernorm,
    "linear_relu": lambda *inputs: functional.linear(*inputs).relu_(),
    "linear_gelu": _linear_gelu,
    "feed_forward": _feed_forward,
    "conv_layer": _conv_layer,
    "attention": _attention,
    "transpose": lambda x: x.T.contiguous(),
    "relayout_source": _relayout_source,
    "relayout_result": _relayout_result,
}


def compute_expected(form: str, inputs: list[Tensor]) -> Tensor:
    wide = [tensor.double() for tensor in inputs]
    return FORMS[form](*wide) if form in FORMS else torch.einsum(form, *wide)


def as_matrices(formula: str, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
    """Views whose plain product the formula is."""
    return a.mT if formula.startswith("km") else a, b.mT if ",nk" in formula else b


def _multiply(formula: str, dtype: torch.dtype, a: Tensor, b: Tensor) -> Tensor:
    a, b = as_matrices(formula, a, b)
    if dtype == torch.int32:
        return torch._int_mm(a, b)
    return a @ b if dtype == a.dtype else torch.mm(a, b, out_dtype=dtype)


def find_peers(form: str, dtype: torch.dtype) -> dict[str, Form]:
    if form not in FORMS:
        return {"cuBLAS": partial(_multiply, form, dtype)}
    if form == "attention" and dtype == torch.float16:
        return {
            "FlashAttention 2": partial(_attention_on, SDPBackend.FLASH_ATTENTION),
            "cuDNN": partial(_attention_on, SDPBackend.CUDNN_ATTENTION),
        }
    if not form.startswith("linear_"):
        return {"PyTorch": FORMS[form]}

    def fused(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        """Its GELU is the approximation by tanh."""
        return torch._addmm_activation(bias, x, weight.T, use_gelu="gelu" in form)

    return {"cuBLAS, then the activation": FORMS[form], "cuBLASLt, fused": fused}
