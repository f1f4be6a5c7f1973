"""Memory that processes share through a descriptor."""

import mmap
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray


def allocate(size: int) -> int:
    """Returns the descriptor."""
    descriptor = os.memfd_create("operand")
    os.ftruncate(descriptor, size)
    return descriptor


def map_array(
    descriptor: int, shape: tuple[int, ...], dtype: np.dtype[Any]
) -> NDArray[Any]:
    return np.ndarray(shape, dtype, mmap.mmap(descriptor, 0))
