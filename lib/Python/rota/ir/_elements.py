"""Constants that are whole tensors or vectors."""

import math
import operator
from collections.abc import Sequence
from typing import Any, Self

from rota.ir._attributes import Attribute, spell_float
from rota.ir._context import Context
from rota.ir._types import FloatType, RankedTensorType, ShapedType, Type, join


def _name_dtype(dtype: Any, is_signless: bool) -> str:
    if dtype.name in ("bool", "bfloat16"):
        return "i1" if dtype.name == "bool" else "bf16"
    kind = ("i" if is_signless else "ui") if dtype.kind == "u" else dtype.kind
    return f"{kind}{8 * dtype.itemsize}"


def _spell_elements(values: Any, type: Type) -> str:
    if isinstance(values, list):
        return f"[{join(_spell_elements(entry, type) for entry in values)}]"
    if isinstance(type, FloatType):
        return spell_float(float(values), type)
    return str(int(operator.index(values)))


class DenseElementsAttr(Attribute):
    _KIND = "elements"

    @classmethod
    def get(
        cls,
        array: Any,
        signless: bool = True,
        type: Type | None = None,
        shape: Sequence[int] | None = None,
        context: Context | None = None,
    ) -> Self:
        """Takes the values of an array or of nested lists.

        `type` is that of an element, or of the whole. Values are converted to it.
        """
        import numpy as np

        array = np.asarray(array)
        if type is None:
            type = Type.parse(_name_dtype(array.dtype, signless))
        if not isinstance(type, ShapedType):
            type = RankedTensorType.get(array.shape if shape is None else shape, type)
        if array.shape not in (tuple(type.shape), (math.prod(type.shape),)):
            raise ValueError(f"an array of the shape {array.shape} is no {type}")
        if array.size == 0:
            return cls.parse(f"dense<> : {type}", context)

        element = str(type.element_type)
        if element in ("f16", "f32", "f64") and array.dtype.kind in "iuf":
            array = array.astype(f"float{element[1:]}", copy=False)
        if element == "i1" or element not in (
            _name_dtype(array.dtype, s) for s in (False, True)
        ):
            text = _spell_elements(
                array.reshape(type.shape).tolist(), type.element_type
            )
            return cls.parse(f"dense<{text}> : {type}", context)
        # It may be huge, and nothing in it can be wrong, so MLIR need not see it yet.
        data = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes().hex()
        text = f'dense<"0x{data}"> : {type}'
        return cls._wrap({"text": text, "kind": cls._KIND, "type": type._parts})

    @classmethod
    def get_splat(cls, shaped_type: Type, element_attr: Attribute) -> Self:
        return cls.parse(
            f"dense<{str(element_attr).partition(' : ')[0]}> : {shaped_type}"
        )
