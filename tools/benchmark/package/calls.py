"""Times a call of a kernel that does almost nothing, and a hit of the cache."""

import json
import statistics
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import torch

import rota

ADD = """
func.func @add(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %sum = arith.addf %a, %b : tensor<?x?xf32>
  return %sum : tensor<?x?xf32>
}
"""


def _time(action: Callable[[], object], number: int) -> float:
    """In microseconds."""
    return (
        statistics.median(timeit.repeat(action, number=number, repeat=15))
        / number
        * 1e6
    )


def main() -> None:
    add = rota.compile(ADD)
    figures = {}
    for name, arrays in {
        "NumPy arrays": [np.ones((2, 2), np.float32) for _ in range(3)],
        "PyTorch tensors": [torch.ones(2, 2) for _ in range(3)],
    }.items():
        a, b, out = arrays
        figures[f"µs for a call on {name}"] = _time(partial(add, a, b), 20_000)
        figures[f"µs for a call on {name}, with `out`"] = _time(
            partial(add, a, b, out=out), 20_000
        )
    figures["µs for a `compile` that is cached"] = _time(partial(rota.compile, ADD), 20)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
