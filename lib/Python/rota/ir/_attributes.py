"""The builtin attributes. `Attribute.parse` makes any other."""

import math
import operator
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from rota.ir._context import Context, quote
from rota.ir._entity import Entity
from rota.ir._types import DYNAMIC, Type, join


class Attribute(Entity):
    _VERB = "attribute"

    @property
    def type(self) -> Type:
        return Type._wrap(self._parts.get("type", {"text": "none"}))


class UnitAttr(Attribute):
    _PATTERN = "unit$"

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        return cls.parse("unit", context)


class BoolAttr(Attribute):
    _KIND = "bool"

    @classmethod
    def get(cls, value: bool, context: Context | None = None) -> Self:
        return cls.parse("true" if value else "false", context)

    @property
    def value(self) -> bool:
        return bool(self._parts["value"])

    def __bool__(self) -> bool:
        return self.value


class IntegerAttr(Attribute):
    _KIND = "integer"

    @classmethod
    def get(cls, type: Type, value: int) -> Any:
        """For an `i1`, that is a `BoolAttr`."""
        return Attribute.parse(f"{int(operator.index(value))} : {type}")

    @property
    def value(self) -> int:
        return int(self._parts["value"])

    def __index__(self) -> int:
        return self.value


def spell_float(value: float, type: Type) -> str:
    if math.isfinite(value):
        return f"{value:.17e}"
    # MLIR reads an infinity or a NaN only as its bits.
    if str(type) == "bf16":
        return "0x" + struct.pack(">f", value)[:2].hex()
    code = {"f16": ">e", "f32": ">f"}.get(str(type), ">d")
    return "0x" + struct.pack(code, value).hex()


class FloatAttr(Attribute):
    _KIND = "float"

    @classmethod
    def get(cls, type: Type, value: float, loc: object = None) -> Self:
        return cls.parse(f"{spell_float(float(value), type)} : {type}")

    @classmethod
    def get_f32(cls, value: float, context: Context | None = None) -> Self:
        return cls.get(Type.parse("f32"), value)

    @classmethod
    def get_f64(cls, value: float, context: Context | None = None) -> Self:
        return cls.get(Type.parse("f64"), value)

    @property
    def value(self) -> float:
        return float(self._parts["value"])

    def __float__(self) -> float:
        return self.value


class StringAttr(Attribute):
    _KIND = "string"

    @classmethod
    def get(cls, value: str, context: Context | None = None) -> Self:
        return cls.parse(quote(value), context)

    @property
    def value(self) -> str:
        return str(self._parts["value"])


class TypeAttr(Attribute):
    _KIND = "type"

    @classmethod
    def get(cls, value: Type, context: Context | None = None) -> Self:
        return cls.parse(str(value), context)

    @property
    def value(self) -> Type:
        return Type._wrap(self._parts["value"])


class SymbolRefAttr(Attribute):
    _KIND = "symbol"

    @classmethod
    def get(cls, symbols: str | Sequence[str], context: Context | None = None) -> Self:
        names = [symbols] if isinstance(symbols, str) else symbols
        return cls.parse("::".join(f"@{quote(name)}" for name in names), context)

    @property
    def value(self) -> Any:
        """The names, outermost first."""
        return list(self._parts["value"])


class FlatSymbolRefAttr(SymbolRefAttr):
    @classmethod
    def _describes(cls, parts: dict[str, Any]) -> bool:
        return super()._describes(parts) and len(parts["value"]) == 1

    @property
    def value(self) -> str:
        return str(self._parts["value"][0])


class ArrayAttr(Attribute):
    _KIND = "array"

    @classmethod
    def get(
        cls, attributes: Iterable[Attribute], context: Context | None = None
    ) -> Self:
        return cls.parse(f"[{join(attributes)}]", context)

    def __len__(self) -> int:
        return len(self._parts["value"])

    def __getitem__(self, index: int) -> Attribute:
        return Attribute._wrap(self._parts["value"][index])

    def __iter__(self) -> Iterator[Attribute]:
        return map(Attribute._wrap, self._parts["value"])


def spell_entries(entries: Mapping[str, Attribute]) -> str:
    return (
        "{" + join(f"{quote(name)} = {value}" for name, value in entries.items()) + "}"
    )


class DictAttr(Attribute):
    _KIND = "dictionary"

    @classmethod
    def get(
        cls,
        value: Mapping[str, Attribute] | None = None,
        context: Context | None = None,
    ) -> Self:
        return cls.parse(spell_entries(value or {}), context)

    def __len__(self) -> int:
        return len(self._parts["value"])

    def __contains__(self, name: str) -> bool:
        return name in self._parts["value"]

    def __getitem__(self, name: str) -> Attribute:
        return Attribute._wrap(self._parts["value"][name])


class _DenseArrayAttr(Attribute):
    _PATTERN = "array<"

    @classmethod
    def get(cls, values: Iterable[int], context: Context | None = None) -> Self:
        element = cls._PATTERN.removeprefix("array<").removesuffix(r"\b")
        entries = join(
            str(bool(v)).lower() if element == "i1" else int(operator.index(v))
            for v in values
        )
        return cls.parse(f"array<{element}{': ' if entries else ''}{entries}>", context)

    def __iter__(self) -> Iterator[int]:
        entries = (
            str(self).removesuffix(">").partition(":")[2].replace(",", " ").split()
        )
        return (e == "true" if e.isalpha() else int(e) for e in entries)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: int) -> int:
        return list(self)[index]


class DenseBoolArrayAttr(_DenseArrayAttr):
    _PATTERN = r"array<i1\b"


class DenseI32ArrayAttr(_DenseArrayAttr):
    _PATTERN = r"array<i32\b"


class DenseI64ArrayAttr(_DenseArrayAttr):
    _PATTERN = r"array<i64\b"


class StridedLayoutAttr(Attribute):
    _PATTERN = "strided<"

    @classmethod
    def get(
        cls, offset: int, strides: Iterable[int], context: Context | None = None
    ) -> Self:
        first, *rest = ("?" if n == DYNAMIC else n for n in (offset, *strides))
        return cls.parse(f"strided<[{join(rest)}], offset: {first}>", context)
