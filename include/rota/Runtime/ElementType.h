//===- ElementType.h - The element types of a kernel's data -----*- C++ -*-===//

#ifndef ROTA_RUNTIME_ELEMENTTYPE_H
#define ROTA_RUNTIME_ELEMENTTYPE_H

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rota {

/// `index` crosses the interface as `I64`, and `I1` takes one byte.
enum class ElementType : uint8_t {
  I1,
  I8,
  I16,
  I32,
  I64,
  U8,
  U16,
  U32,
  U64,
  F16,
  BF16,
  F32,
  F64
};

/// The type as MLIR spells it: `f32`, `i8`, `ui8`.
std::string_view getName(ElementType type);
std::optional<ElementType> parseElementType(std::string_view name);

size_t getByteSize(ElementType type);
bool isFloat(ElementType type);

} // namespace rota

#endif // ROTA_RUNTIME_ELEMENTTYPE_H
