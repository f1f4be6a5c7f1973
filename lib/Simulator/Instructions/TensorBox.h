//===- TensorBox.h - The pieces of a tensor that TMA moves ------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_TENSORBOX_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_TENSORBOX_H

#include "Memory/TensorMap.h"

#include <span>
#include <vector>

namespace rota::sim {

/// Bytes that are contiguous on both sides of a bulk copy.
struct Segment {
  /// Generic addresses. `other` is 0 where a box overhangs its tensor.
  uint64_t shared, other;
  uint32_t size;
};

/// The box at `origin` of a valid map, laid out from the address `shared`.
std::vector<Segment> cutBox(const TensorMap &map,
                            std::span<const int32_t> origin, uint64_t shared);

/// The bytes of shared memory that a box takes.
uint64_t getBoxBytes(const TensorMap &map);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_TENSORBOX_H
