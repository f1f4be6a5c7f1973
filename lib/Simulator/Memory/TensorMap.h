//===- TensorMap.h - What a CUtensorMap holds -------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MEMORY_TENSORMAP_H
#define ROTA_LIB_SIMULATOR_MEMORY_TENSORMAP_H

#include "PTX/Type.h"

#include <array>
#include <string>

namespace rota::sim {

/// The layout of the 128 bytes is the simulator's own. Dimensions are innermost
/// first, and the enumerations have the driver API's values.
struct TensorMap {
  static constexpr unsigned kMaxRank = 5, kBytes = 128, kAlignment = 64;

  uint64_t address;
  /// In bytes, for each dimension but the first.
  std::array<uint64_t, kMaxRank - 1> strides;
  std::array<uint64_t, kMaxRank> sizes;
  std::array<uint32_t, kMaxRank> box;
  std::array<uint8_t, kMaxRank> steps;
  uint8_t rank, dataType, interleave, swizzle, fillsWithNaN;

  /// Null if `dataType` is not one that the simulator has.
  const Type *getElementType() const;
  /// The span of the swizzle: 32, 64 or 128 bytes, or 16 without one.
  unsigned getSwizzleBytes() const { return 16U << swizzle; }
  /// The first rule of `cuTensorMapEncodeTiled` that it breaks; empty if none.
  std::string findViolation() const;
};
static_assert(sizeof(TensorMap) <= TensorMap::kBytes);

/// Where a swizzle over `span` bytes puts a shared address: its 16-byte piece
/// trades places according to its 128-byte row.
constexpr uint64_t applySwizzle(uint64_t address, unsigned span,
                                unsigned firstRow = 0) {
  return address ^ (((address >> 7) - firstRow) & (span / 16 - 1)) << 4;
}

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MEMORY_TENSORMAP_H
