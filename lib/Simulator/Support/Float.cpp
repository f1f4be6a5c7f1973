//===- Float.cpp - Floating-point formats and rounding modes --------------===//

#include "Support/Float.h"

#include "Support/Bits.h"

#include <algorithm>
#include <cmath>

using namespace rota;
using namespace rota::sim;

static double getPowerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

/// The encoding of the largest finite value.
static uint64_t getLargest(const FloatFormat &format) {
  uint64_t ones = getLowMask(format.exponentBits + format.fractionBits);
  if (format.specials == FloatFormat::InfinityAndNaN)
    return ones - (uint64_t{1} << format.fractionBits);
  return format.specials == FloatFormat::OnlyNaN ? ones - 1 : ones;
}

/// Whether a magnitude goes up when `dropped`, in [0, 1), is cut from it.
static bool roundsUp(Rounding rounding, bool isNegative, bool isOdd,
                     double dropped) {
  switch (rounding) {
  case Rounding::NearestEven:
    return dropped > 0.5 || (dropped == 0.5 && isOdd);
  case Rounding::NearestAway:
    return dropped >= 0.5;
  case Rounding::Zero:
    return false;
  default:
    return dropped > 0 && isNegative == (rounding == Rounding::Down);
  }
}

double sim::decodeFloat(const FloatFormat &format, uint64_t bits) {
  if (&format == &kF32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (&format == &kF64)
    return std::bit_cast<double>(bits);

  bits >>= format.padding;
  unsigned width = format.exponentBits + format.fractionBits;
  uint64_t magnitude = bits & getLowMask(width);
  uint64_t largest = getLargest(format);
  double value = NAN;
  if (magnitude <= largest) {
    // Subnormals share the first exponent, and lack the hidden bit.
    int steps = std::max<int>(magnitude >> format.fractionBits, 1) - 1;
    int digits = magnitude - (steps << format.fractionBits);
    value = digits * getPowerOfTwo(format.getMinExponent() + steps -
                                   static_cast<int>(format.fractionBits));
  } else if (magnitude == largest + 1 &&
             format.specials == FloatFormat::InfinityAndNaN) {
    value = INFINITY;
  }
  return std::bit_cast<double>(std::bit_cast<uint64_t>(value) | (bits >> width)
                                                                    << 63);
}

uint64_t sim::encodeFloat(const FloatFormat &format, double value,
                          Rounding rounding, bool saturates) {
  if (&format == &kF64)
    return std::bit_cast<uint64_t>(value);
  unsigned width = format.exponentBits + format.fractionBits;
  if (std::isnan(value))
    return getLowMask(width) << format.padding;

  if (&format == &kF32 && rounding == Rounding::NearestEven && !saturates)
    return std::bit_cast<uint32_t>(static_cast<float>(value));

  bool isNegative = std::signbit(value);
  uint64_t largest = getLargest(format);
  uint64_t magnitude = largest + 1;
  if (!std::isinf(value)) {
    int exponent = (std::bit_cast<uint64_t>(value) >> 52 & 0x7ff) - 1023;
    exponent = std::max(exponent, format.getMinExponent());
    double scaled = std::fabs(value) * getPowerOfTwo(1 - exponent) *
                    getPowerOfTwo(static_cast<int>(format.fractionBits) - 1);
    // Only a double's own subnormals can vanish in the scaling.
    if (exponent == 1023 || (scaled == 0 && value != 0))
      scaled = exponent == 1023 ? getPowerOfTwo(format.fractionBits) : 0.25;
    auto digits = static_cast<int64_t>(scaled);
    digits += roundsUp(rounding, isNegative, digits & 1, scaled - digits);
    magnitude =
        digits + (static_cast<uint64_t>(exponent - format.getMinExponent())
                  << format.fractionBits);
    if (magnitude > largest)
      magnitude = largest + roundsUp(rounding, isNegative, true, 0.75);
  }
  if (saturates || format.specials != FloatFormat::InfinityAndNaN)
    magnitude = std::min(magnitude, largest);
  return (magnitude | static_cast<uint64_t>(isNegative) << width)
         << format.padding;
}

uint64_t sim::encodeInteger(const FloatFormat &format, uint64_t magnitude,
                            bool isNegative, Rounding rounding) {
  int excess = std::max<int>(
      static_cast<int>(std::bit_width(magnitude)) - format.fractionBits - 1, 0);
  uint64_t digits = magnitude >> excess;
  uint64_t rest = magnitude & getLowMask(excess);
  // Compared as integers: `rest` too may have more digits than a double.
  uint64_t unit = uint64_t{1} << excess;
  double dropped = rest == 0          ? 0
                   : 2 * rest < unit  ? 0.25
                   : 2 * rest == unit ? 0.5
                                      : 0.75;
  digits += roundsUp(rounding, isNegative, digits & 1, dropped);
  double value = static_cast<double>(digits) * getPowerOfTwo(excess);
  return encodeFloat(format, isNegative ? -value : value, rounding);
}

double sim::roundToIntegral(double value, Rounding rounding) {
  if (!(std::fabs(value) < 0x1p52))
    return value;
  auto whole = static_cast<int64_t>(std::fabs(value));
  whole += roundsUp(rounding, value < 0, whole & 1, std::fabs(value) - whole);
  return std::copysign(static_cast<double>(whole), value);
}

double sim::flushSubnormal(const FloatFormat &format, double value) {
  return std::fabs(value) < getPowerOfTwo(format.getMinExponent())
             ? std::copysign(0.0, value)
             : value;
}
