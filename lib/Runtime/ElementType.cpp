//===- ElementType.cpp - The element types of a kernel's data -------------===//

#include "rota/Runtime/ElementType.h"

#include <array>

using namespace rota;

namespace {
struct Description {
  std::string_view name;
  size_t byteSize;
};
} // namespace

/// In the order of the enumerators.
static constexpr std::array<Description, 13> kDescriptions = {{
    {"i1", 1},
    {"i8", 1},
    {"i16", 2},
    {"i32", 4},
    {"i64", 8},
    {"ui8", 1},
    {"ui16", 2},
    {"ui32", 4},
    {"ui64", 8},
    {"f16", 2},
    {"bf16", 2},
    {"f32", 4},
    {"f64", 8},
}};

std::string_view rota::getName(ElementType type) {
  return kDescriptions[static_cast<size_t>(type)].name;
}

std::optional<ElementType> rota::parseElementType(std::string_view name) {
  for (size_t i = 0; i < kDescriptions.size(); ++i)
    if (kDescriptions[i].name == name)
      return static_cast<ElementType>(i);
  return std::nullopt;
}

size_t rota::getByteSize(ElementType type) {
  return kDescriptions[static_cast<size_t>(type)].byteSize;
}

bool rota::isFloat(ElementType type) { return type >= ElementType::F16; }
