//===- AddressMap.h - Where each state space lies ---------------*- C++ -*-===//
//
// The top 16 bits of a generic address choose its window. No window is a valid
// host address, so host code that follows a device pointer crashes at once.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_MEMORY_ADDRESSMAP_H
#define ROTA_LIB_SIMULATOR_MEMORY_ADDRESSMAP_H

#include "PTX/Syntax.h"

namespace rota::sim {

constexpr uint64_t kWindowMask = uint64_t{0xffff} << 48;
constexpr uint64_t kSharedWindow = uint64_t{0x40} << 48;
constexpr uint64_t kLocalWindow = uint64_t{0x41} << 48;
constexpr uint64_t kParameterWindow = uint64_t{0x42} << 48;
/// Functions have addresses, but no bytes.
constexpr uint64_t kCodeWindow = uint64_t{0x43} << 48;
/// Everything from here up. Constants are read-only allocations in it.
constexpr uint64_t kGlobalWindow = uint64_t{0x80} << 48;

/// The bits of a shared address from here up are 0 for the executing block, or
/// a block's rank in the cluster plus 1.
constexpr unsigned kSharedRankShift = 24;
constexpr uint32_t kSharedOffsetMask = (1 << kSharedRankShift) - 1;

/// What turns an address in `space` into a generic one.
constexpr uint64_t getWindow(Space space) {
  if (space == Space::Shared || space == Space::ClusterShared)
    return kSharedWindow;
  return space == Space::Local ? kLocalWindow : 0;
}

/// Fresh memory and registers hold this: a NaN in f16, bf16, f32 and f64, and a
/// wild index or pointer.
constexpr uint64_t kPoison = 0x7fff7fff7fff7fff;

inline void poison(char *bytes, size_t size) {
  for (size_t i = 0; i < size; ++i)
    bytes[i] = static_cast<char>(i % 2 ? kPoison >> 8 : kPoison);
}

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MEMORY_ADDRESSMAP_H
