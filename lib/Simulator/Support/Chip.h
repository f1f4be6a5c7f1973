//===- Chip.h - The limits of each simulated GPU ----------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_CHIP_H
#define ROTA_LIB_SIMULATOR_SUPPORT_CHIP_H

#include "rota/Runtime/Result.h"

#include <string_view>

namespace rota::sim {

/// What differs between chips. The constants below hold for all of them.
struct Chip {
  /// 90 for sm_90.
  unsigned version;
  unsigned multiprocessors;
  /// The most that a block can opt in to.
  unsigned maxSharedBytes;
  unsigned maxThreadsPerMultiprocessor, maxBlocksPerMultiprocessor;

  bool hasClusters() const { return version >= 90; }
};

constexpr unsigned kWarpSize = 32;
constexpr unsigned kMaxThreadsPerBlock = 1024;
constexpr unsigned kMaxBlockDepth = 64;
constexpr unsigned kMaxGridWidth = 0x7fffffff;
constexpr unsigned kMaxGridHeight = 65535;
constexpr unsigned kMaxPortableClusterSize = 8;
constexpr unsigned kMaxClusterSize = 16;
constexpr unsigned kRegistersPerBlock = 65536;
constexpr unsigned kDefaultSharedBytes = 48 << 10;
/// The system's share of each block's shared memory, which comes first.
constexpr unsigned kReservedSharedBytes = 1 << 10;
constexpr unsigned kMaxLocalBytes = 512 << 10;
constexpr unsigned kMaxConstantBytes = 64 << 10;
constexpr unsigned kMaxParameterBytes = 32764;

/// Accepts a suffix, as in `sm_90a`.
Result<Chip> findChip(std::string_view name);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_CHIP_H
