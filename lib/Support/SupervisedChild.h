//===- SupervisedChild.h - A fork that records its death --------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H
#define ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H

#include "FlightRecord.h"
#include "rota/Support/LLVM.h"

#include <sys/types.h>

namespace rota {

using SharedRecord = std::unique_ptr<FlightRecord, void (*)(FlightRecord *)>;

/// A record that a child will share, or null. It starts with the activities of
/// this process.
SharedRecord mapFlightRecord();

/// Forks a child that runs `work`, keeps `record`, and dies with its parent.
/// Returns the child, or -1.
pid_t forkSupervised(FlightRecord &record, function_ref<int()> work);

/// Why a child ended before its work did.
std::string describeCrash(const FlightRecord &record, int waitStatus);

} // namespace rota

#endif // ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H
