//===- Half.cpp - The 16-bit floating-point formats -----------------------===//

#include "rota/Runtime/Half.h"

#include <bit>
#include <cmath>

/// f16 has 13 fraction bits fewer than f32, and an exponent bias of 15, not
/// 127.
static constexpr unsigned kF16Shift = 13;
static constexpr uint32_t kF16Rebias = (127U - 15U) << 23;
static constexpr uint16_t kF16Sign = 0x8000;
static constexpr uint16_t kF16Infinity = 0x7c00;
static constexpr uint16_t kF16SmallestNormal = 0x0400;

/// Shifts `bits` right, rounding to nearest and ties to even.
static uint32_t shiftAndRound(uint32_t bits, unsigned shift) {
  uint32_t isOdd = (bits >> shift) & 1;
  return (bits + (1U << (shift - 1)) - 1 + isOdd) >> shift;
}

float rota::decodeF16(uint16_t bits) {
  uint32_t magnitude = bits & ~kF16Sign;
  float value = 0;
  if (magnitude < kF16SmallestNormal)
    value = static_cast<float>(magnitude) * 0x1p-24F;
  else if (magnitude < kF16Infinity)
    value = std::bit_cast<float>((magnitude << kF16Shift) + kF16Rebias);
  else
    value = magnitude == kF16Infinity ? INFINITY : NAN;
  uint32_t sign = static_cast<uint32_t>(bits & kF16Sign) << 16;
  return std::bit_cast<float>(std::bit_cast<uint32_t>(value) | sign);
}

uint16_t rota::encodeF16(float value) {
  uint32_t sign = (std::bit_cast<uint32_t>(value) >> 16) & kF16Sign;
  float magnitude = std::fabs(value);
  if (std::isnan(value))
    return sign | kF16Infinity | 0x0200;
  if (magnitude >= 0x1p16F)
    return sign | kF16Infinity;
  if (magnitude < 0x1p-14F)
    return sign | static_cast<uint32_t>(std::nearbyint(magnitude * 0x1p24F));
  return sign | shiftAndRound(std::bit_cast<uint32_t>(magnitude) - kF16Rebias,
                              kF16Shift);
}

float rota::decodeBF16(uint16_t bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits) << 16);
}

uint16_t rota::encodeBF16(float value) {
  auto bits = std::bit_cast<uint32_t>(value);
  return std::isnan(value) ? (bits >> 16) | 0x0040 : shiftAndRound(bits, 16);
}
