//===- Grid.h - Spreads clusters over the host's cores ----------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_GRID_H
#define ROTA_LIB_SIMULATOR_MACHINE_GRID_H

#include "Machine/Launch.h"

namespace rota::sim {

/// Runs the launch to its end or its first fault.
void runGrid(Launch &launch);

/// How many blocks a multiprocessor can hold at once.
unsigned countResidentBlocks(const Chip &chip, uint64_t threads,
                             uint64_t sharedBytes);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_GRID_H
