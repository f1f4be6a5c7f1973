"""Short names for types: `T.tensor(4, None, T.f32())`."""

from rota import ir


def index() -> ir.IndexType:
    return ir.IndexType.get()


def i(width: int) -> ir.IntegerType:
    return ir.IntegerType.get_signless(width)


def bool() -> ir.IntegerType:
    return i(1)


def i8() -> ir.IntegerType:
    return i(8)


def i16() -> ir.IntegerType:
    return i(16)


def i32() -> ir.IntegerType:
    return i(32)


def i64() -> ir.IntegerType:
    return i(64)


def f16() -> ir.F16Type:
    return ir.F16Type.get()


def bf16() -> ir.BF16Type:
    return ir.BF16Type.get()


def f32() -> ir.F32Type:
    return ir.F32Type.get()


def f64() -> ir.F64Type:
    return ir.F64Type.get()


def _split(
    parts: tuple[int | ir.Type | None, ...], element_type: ir.Type | None
) -> tuple[list[int], ir.Type]:
    *sizes, last = parts if element_type is None else (*parts, element_type)
    if not isinstance(last, ir.Type) or any(isinstance(s, ir.Type) for s in sizes):
        raise TypeError("expected sizes, and then the element type")
    dynamic = ir.ShapedType.get_dynamic_size()
    return [
        dynamic if s is None else s for s in sizes if not isinstance(s, ir.Type)
    ], last


def tensor(
    *shape: int | ir.Type | None, element_type: ir.Type | None = None
) -> ir.RankedTensorType:
    return ir.RankedTensorType.get(*_split(shape, element_type))


def memref(
    *shape: int | ir.Type | None,
    element_type: ir.Type | None = None,
    memory_space: ir.Attribute | None = None,
) -> ir.MemRefType:
    return ir.MemRefType.get(*_split(shape, element_type), memory_space=memory_space)


def vector(*shape: int | ir.Type, element_type: ir.Type | None = None) -> ir.VectorType:
    return ir.VectorType.get(*_split(shape, element_type))
