"""The builtin types. `Type.parse` makes any other."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rota.ir._context import Context
from rota.ir._entity import Entity

if TYPE_CHECKING:
    from rota.ir._attributes import Attribute

DYNAMIC = -(1 << 63)


class Type(Entity):
    _VERB = "type"


class Keyword:
    """For a type that has no parameters, and whose pattern is its text."""

    _PATTERN: ClassVar[str]

    @classmethod
    def get(cls, context: Context | None = None) -> Self:
        found = Type.parse(cls._PATTERN.removesuffix("$"), context)
        assert isinstance(found, cls)
        return found


class IndexType(Type, Keyword):
    _PATTERN = "index$"


class IntegerType(Type):
    _KIND = "integer"

    @classmethod
    def get_signless(cls, width: int, context: Context | None = None) -> Self:
        return cls.parse(f"i{width}", context)

    @classmethod
    def get_signed(cls, width: int, context: Context | None = None) -> Self:
        return cls.parse(f"si{width}", context)

    @classmethod
    def get_unsigned(cls, width: int, context: Context | None = None) -> Self:
        return cls.parse(f"ui{width}", context)

    @property
    def width(self) -> int:
        return int(self._parts["width"])


class FloatType(Type):
    _KIND = "float"

    @property
    def width(self) -> int:
        return int(self._parts["width"])


class F16Type(FloatType, Keyword):
    _PATTERN = "f16$"


class BF16Type(FloatType, Keyword):
    _PATTERN = "bf16$"


class F32Type(FloatType, Keyword):
    _PATTERN = "f32$"


class F64Type(FloatType, Keyword):
    _PATTERN = "f64$"


class ComplexType(Type):
    _PATTERN = "complex<"

    @classmethod
    def get(cls, element_type: Type) -> Self:
        return cls.parse(f"complex<{element_type}>")


def join(entities: Iterable[object]) -> str:
    return ", ".join(map(str, entities))


class FunctionType(Type):
    _KIND = "function"

    @classmethod
    def get(
        cls,
        inputs: Iterable[Type],
        results: Iterable[Type],
        context: Context | None = None,
    ) -> Self:
        return cls.parse(f"({join(inputs)}) -> ({join(results)})", context)

    @property
    def inputs(self) -> list[Type]:
        return [Type._wrap(parts) for parts in self._parts["inputs"]]

    @property
    def results(self) -> list[Type]:
        return [Type._wrap(parts) for parts in self._parts["results"]]


class ShapedType(Type):
    @classmethod
    def _describes(cls, parts: dict[str, Any]) -> bool:
        return "element_type" in parts and super()._describes(parts)

    @classmethod
    def _compose(
        cls,
        shape: Iterable[int | None],
        element_type: Type,
        *extras: "Attribute | None",
    ) -> Self:
        sizes = "".join("?x" if s in (None, DYNAMIC) else f"{s}x" for s in shape)
        rest = join([element_type, *(extra for extra in extras if extra is not None)])
        return cls.parse(f"{cls._KIND}<{sizes}{rest}>")

    def _get_attribute(self, name: str) -> "Attribute | None":
        from rota.ir._attributes import Attribute

        return Attribute._wrap(self._parts[name]) if self._parts[name] else None

    @staticmethod
    def get_dynamic_size() -> int:
        return DYNAMIC

    @staticmethod
    def get_dynamic_stride_or_offset() -> int:
        return DYNAMIC

    @staticmethod
    def is_dynamic_size(dim_size: int) -> bool:
        return dim_size == DYNAMIC

    @property
    def element_type(self) -> Type:
        return Type._wrap(self._parts["element_type"])

    @property
    def has_rank(self) -> bool:
        return "shape" in self._parts

    @property
    def shape(self) -> list[int]:
        if not self.has_rank:
            raise ValueError(f"{self} has no rank")
        return list(self._parts["shape"])

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    def get_dim_size(self, dim: int) -> int:
        return self.shape[dim]

    def is_dynamic_dim(self, dim: int) -> bool:
        return self.shape[dim] == DYNAMIC


class RankedTensorType(ShapedType):
    _KIND = "tensor"

    @classmethod
    def get(
        cls,
        shape: Sequence[int | None],
        element_type: Type,
        encoding: "Attribute | None" = None,
        loc: object = None,
    ) -> Self:
        """None stands for a dynamic size too."""
        return cls._compose(shape, element_type, encoding)

    @property
    def encoding(self) -> "Attribute | None":
        return self._get_attribute("encoding")


class MemRefType(ShapedType):
    _KIND = "memref"

    @classmethod
    def get(
        cls,
        shape: Sequence[int | None],
        element_type: Type,
        layout: "Attribute | None" = None,
        memory_space: "Attribute | None" = None,
        loc: object = None,
    ) -> Self:
        return cls._compose(shape, element_type, layout, memory_space)

    @property
    def layout(self) -> "Attribute | None":
        return self._get_attribute("layout")

    @property
    def memory_space(self) -> "Attribute | None":
        return self._get_attribute("memory_space")


class VectorType(ShapedType):
    _KIND = "vector"

    @classmethod
    def get(cls, shape: Sequence[int], element_type: Type, loc: object = None) -> Self:
        return cls._compose(shape, element_type)
