"""Makes the arrays that kernels return, and the files that programs read.

NumPy is imported late, so that the launchers of the programs start quickly.
"""

import math
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from rota._errors import ArgumentError

# NumPy and PyTorch have the same names for these.
_DTYPE_NAMES = {
    "i1": "bool",
    "bf16": "bfloat16",
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"ui{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}
_CACHE_LINE = 64
_LEAST_ALIGNED_BYTES = 1 << 16

Allocator = Callable[[tuple[int, ...], Any, bool], Any]


@cache
def get_dtype(element_type: str) -> Any:
    import numpy as np

    if element_type != "bf16":
        return np.dtype(_DTYPE_NAMES[element_type])
    try:
        import ml_dtypes
    except ImportError:
        return np.dtype(np.uint16)
    return np.dtype(ml_dtypes.bfloat16)


def make_allocator(element_type: str) -> Allocator:
    """Its arguments are a shape, the call's first array, and if that is on a GPU."""
    import numpy as np

    dtype = get_dtype(element_type)
    name = _DTYPE_NAMES[element_type]

    def allocate(shape: tuple[int, ...], leader: Any, is_on_gpu: bool) -> Any:
        torch = sys.modules.get("torch")
        if torch and type(leader) is not np.ndarray and torch.is_tensor(leader):
            return leader.new_empty(shape, dtype=getattr(torch, name))
        if is_on_gpu:
            raise ArgumentError(
                f"cannot make a result on a GPU beside a {type(leader).__name__}; "
                "pass one as 'out'"
            )
        size = math.prod(shape) * dtype.itemsize
        if size < _LEAST_ALIGNED_BYTES:
            return np.empty(shape, dtype)
        # A vector that straddles two cache lines takes twice as long to store.
        memory = np.empty(size + _CACHE_LINE, np.uint8)
        skipped = -memory.ctypes.data % _CACHE_LINE
        return np.ndarray(shape, dtype, memory, skipped)

    return allocate


def save(value: Any, path: Path) -> None:
    """Writes a NumPy array, a DLPack tensor or a number as a .npy file."""
    import numpy as np

    torch = sys.modules.get("torch")
    if torch and torch.is_tensor(value):
        value = value.detach().cpu()
        if value.dtype == torch.bfloat16:
            value = value.view(torch.int16).numpy().view(np.uint16)
    if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
        value = np.from_dlpack(value)
    np.save(path, np.asarray(value), allow_pickle=False)


def save_bytes(
    data: bytes, element_type: str, shape: tuple[int, ...], path: Path
) -> None:
    import numpy as np

    save(np.frombuffer(data, get_dtype(element_type)).reshape(shape), path)


def load_bytes(path: Path) -> bytes:
    import numpy as np

    return bytes(np.load(path).tobytes())
