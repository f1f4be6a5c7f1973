//===- Half.h - The 16-bit floating-point formats ---------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_HALF_H
#define ROTA_RUNTIME_HALF_H

#include <cstdint>

namespace rota {

float decodeF16(uint16_t bits);
float decodeBF16(uint16_t bits);

/// These round to nearest, ties to even, and keep a NaN a NaN.
uint16_t encodeF16(float value);
uint16_t encodeBF16(float value);

} // namespace rota

#endif // ROTA_RUNTIME_HALF_H
