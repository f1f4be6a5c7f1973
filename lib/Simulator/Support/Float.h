//===- Float.h - Floating-point formats and rounding modes ------*- C++ -*-===//
//
// A double holds every value of every format, so instructions compute in
// doubles and round once, here.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_FLOAT_H
#define ROTA_LIB_SIMULATOR_SUPPORT_FLOAT_H

#include <cstdint>

namespace rota::sim {

enum class Rounding : uint8_t { NearestEven, Zero, Down, Up, NearestAway };

struct FloatFormat {
  /// What the largest exponent holds, beside ordinary numbers.
  enum Specials : uint8_t { InfinityAndNaN, OnlyNaN, None };

  unsigned exponentBits, fractionBits;
  Specials specials = InfinityAndNaN;
  /// Unused bits below the fraction.
  unsigned padding = 0;

  int getMinExponent() const { return 2 - (1 << (exponentBits - 1)); }
};

inline constexpr FloatFormat kF64{11, 52}, kF32{8, 23}, kF16{5, 10},
    kBF16{8, 7}, kTF32{8, 10, FloatFormat::InfinityAndNaN, 13}, kE5M2{5, 2},
    kE4M3{4, 3, FloatFormat::OnlyNaN}, kE3M2{3, 2, FloatFormat::None},
    kE2M3{2, 3, FloatFormat::None}, kE2M1{2, 1, FloatFormat::None};

/// Ignores the bits above the format's, and its padding.
double decodeFloat(const FloatFormat &format, uint64_t bits);

/// If it `saturates`, what would be infinite becomes the largest finite value.
uint64_t encodeFloat(const FloatFormat &format, double value,
                     Rounding rounding = Rounding::NearestEven,
                     bool saturates = false);

/// Likewise for an integer, which may have more digits than a double.
uint64_t encodeInteger(const FloatFormat &format, uint64_t magnitude,
                       bool isNegative, Rounding rounding);

double roundToIntegral(double value, Rounding rounding);

/// Zero, with the same sign, if `value` is subnormal in `format`.
double flushSubnormal(const FloatFormat &format, double value);

/// Clamps to [0, 1]; a NaN becomes 0.
inline double saturate(double value) {
  return value > 1 ? 1 : value > 0 ? value : 0;
}

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_FLOAT_H
