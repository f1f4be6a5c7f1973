"""The offsets, sizes and strides that slices of tensors and of memrefs have."""

from collections.abc import Sequence
from typing import Any

from rota.dialects._support import Number, get_values, split_numbers

Numbers = Sequence[Number] | None


def split_slice(
    offsets: Numbers,
    sizes: Numbers,
    strides: Numbers,
    static: Sequence[Sequence[int] | None] = (None, None, None),
) -> list[Any]:
    """The three lists of values, and then the three of integers, as ODS has them.

    A list that has no `static` twin may mix both. Strides default to 1.
    """
    values, integers = [], []
    for mixed, given in zip((offsets, sizes, strides), static, strict=True):
        dynamic, numbers = (
            split_numbers(mixed) if given is None else (get_values(mixed), list(given))
        )
        values.append(dynamic)
        integers.append(numbers)
    if integers[0] is None or integers[1] is None:
        raise TypeError("a slice needs offsets and sizes")
    if integers[2] is None:
        integers[2] = [1] * len(integers[1])
    return [*values, *integers]
