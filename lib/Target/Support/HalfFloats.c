//===- HalfFloats.c - Conversions to and from 16 bits ---------------------===//
//
// LLVM calls these where the CPU has no such instruction. They are normally in
// the compiler's runtime library, which a kernel cannot count on.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

/// Rounds to the nearest 16-bit float that has `fractionBits`, ties to even.
__attribute__((noinline)) static uint16_t narrow(double value,
                                                 int fractionBits) {
  uint64_t bits = __builtin_bit_cast(uint64_t, value);
  int sign = (int)(bits >> 48) & 0x8000;
  int infinity = 0x7fff >> fractionBits << fractionBits;
  if (__builtin_isnan(value))
    return sign | infinity | 1 << (fractionBits - 1);

  int bias = infinity >> (fractionBits + 1);
  int exponent = (int)(bits >> 52 & 0x7ff) - 1023 + bias;
  int dropped = 52 - fractionBits;
  // A subnormal has the least exponent, and fewer bits.
  if (exponent < 1) {
    dropped += 1 - exponent;
    exponent = 1;
  }
  if (dropped > 53)
    return sign;

  uint64_t significand = (bits & ((1ULL << 52) - 1)) | 1ULL << 52;
  significand += (1ULL << (dropped - 1)) - 1 + (significand >> dropped & 1);
  // The leading one, and any carry from rounding, add to the exponent.
  int magnitude =
      ((exponent - 1) << fractionBits) + (int)(significand >> dropped);
  return sign | (magnitude < infinity ? magnitude : infinity);
}

float rotaWidenHalf(uint32_t bits) {
  uint32_t shifted = (bits & 0x7fff) << 13;
  float magnitude = __builtin_bit_cast(float, shifted + (112 << 23));
  if ((bits & 0x7c00) == 0x7c00)
    magnitude = __builtin_bit_cast(float, shifted | 0x7f800000);
  else if ((bits & 0x7c00) == 0)
    magnitude = (float)(bits & 0x3ff) * 0x1p-24F;
  return bits & 0x8000 ? -magnitude : magnitude;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

_Float16 __truncdfhf2(double value) {
  return __builtin_bit_cast(_Float16, narrow(value, 10));
}

_Float16 __truncsfhf2(float value) { return __truncdfhf2(value); }

__bf16 __truncdfbf2(double value) {
  return __builtin_bit_cast(__bf16, narrow(value, 7));
}

/// Follows every bf16 operation, so it takes the short way.
__bf16 __truncsfbf2(float value) {
  uint32_t bits = __builtin_bit_cast(uint32_t, value);
  bits = __builtin_isnan(value) ? bits | 0x400000
                                : bits + 0x7fff + (bits >> 16 & 1);
  return __builtin_bit_cast(__bf16, (uint16_t)(bits >> 16));
}

float __extendhfsf2(_Float16 value) {
  return rotaWidenHalf(__builtin_bit_cast(uint16_t, value));
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
