//===- Traffic.h - What a request costs the memory system -------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_TRAFFIC_H
#define ROTA_LIB_SIMULATOR_MACHINE_TRAFFIC_H

#include "Machine/Warp.h"

namespace rota::sim {

struct SectorCount {
  /// The 32-byte sectors of the request, and the fewest that could hold it.
  unsigned touched, ideal;
};

/// Each of `lanes` accesses `size` aligned bytes, at most 32.
SectorCount countSectors(const Row &addresses, LaneMask lanes, unsigned size);

/// The passes over shared memory's 32 four-byte banks, beyond those that
/// accesses of this size always need.
unsigned countBankConflicts(const Row &addresses, LaneMask lanes,
                            unsigned size);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_TRAFFIC_H
