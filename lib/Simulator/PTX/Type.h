//===- Type.h - The types of PTX --------------------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PTX_TYPE_H
#define ROTA_LIB_SIMULATOR_PTX_TYPE_H

#include "Support/Bits.h"
#include "Support/Float.h"

#include <string_view>

namespace rota::sim {

struct Type {
  enum Kind : uint8_t { Bits, Unsigned, Signed, Float, Predicate };

  std::string_view name;
  Kind kind;
  /// Of one element. A packed type such as `f16x2` has several.
  unsigned bits;
  const FloatFormat *format = nullptr;
  unsigned count = 1;

  bool isFloat() const { return kind == Float; }
  bool isSigned() const { return kind == Signed; }
  unsigned getTotalBits() const { return bits * count; }
  unsigned getBytes() const { return (getTotalBits() + 7) / 8; }
  uint64_t getMask() const { return getLowMask(bits); }

  /// The element in the low bits of `value`, widened to 64 bits.
  uint64_t extend(uint64_t value) const {
    return isSigned() ? signExtend(value, bits) : value & getMask();
  }
  /// Compares two such integer elements.
  bool isLess(uint64_t a, uint64_t b) const {
    return isSigned() ? signExtend(a, bits) < signExtend(b, bits)
                      : extend(a) < extend(b);
  }
};

/// The type that `name`, which has no dot, spells; or null.
const Type *findType(std::string_view name);

inline constexpr Type kPred{"pred", Type::Predicate, 1},
    kB16{"b16", Type::Bits, 16}, kB32{"b32", Type::Bits, 32},
    kB64{"b64", Type::Bits, 64};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PTX_TYPE_H
