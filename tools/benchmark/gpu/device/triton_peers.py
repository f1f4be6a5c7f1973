"""Triton's contenders: one for each of a few tiles, of which the best counts."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

# Rows, columns, terms, stages and warps.
TILES = [(128, 256, 64, 3, 8), (128, 128, 64, 5, 8), (64, 128, 64, 4, 4)]


def find_triton_peers(
    form: str, inputs: list[Tensor], result: Tensor
) -> dict[str, Callable[[], Tensor]]:
    activation = form.removeprefix("linear_") if form.startswith("linear_") else ""
    is_turned = form != "mk,kn->mn"
    gpu = torch.cuda.get_device_properties()
    if (
        not (activation or form in ("mk,kn->mn", "mk,nk->mn"))
        or gpu.major != 9
        or any(x.element_size() != 2 or x.shape[-1] % 8 for x in inputs)
    ):
        return {}
    from triton.tools.tensor_descriptor import TensorDescriptor

    from .triton_kernels import on_tma

    a, b, *bias = inputs
    (m, n), k = result.shape, a.shape[1]

    def run(bm: int, bn: int, bk: int, stages: int, warps: int) -> Tensor:
        left = TensorDescriptor.from_tensor(a, [bm, bk])
        right = TensorDescriptor.from_tensor(b, [bn, bk] if is_turned else [bk, bn])
        blocks = min(gpu.multi_processor_count, -(-m // bm) * -(-n // bn))
        on_tma[(blocks,)](
            *(left, right, result, bias[0] if bias else None, m, n, k),
            *(is_turned, activation, bm, bn, bk),
            num_stages=stages,
            num_warps=warps,
        )
        return result

    return {f"Triton {tile[0]}x{tile[1]}": partial(run, *tile) for tile in TILES}
