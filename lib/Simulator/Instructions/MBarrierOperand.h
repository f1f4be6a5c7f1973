//===- MBarrierOperand.h - Finds the mbarrier at an address -----*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_INSTRUCTIONS_MBARRIEROPERAND_H
#define ROTA_LIB_SIMULATOR_INSTRUCTIONS_MBARRIEROPERAND_H

#include "Machine/Cluster.h"

namespace rota::sim {

/// The mbarrier at a generic address; null after a fault.
MBarrier *findMBarrier(Warp &warp, unsigned lane, uint64_t address,
                       Space space);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_INSTRUCTIONS_MBARRIEROPERAND_H
