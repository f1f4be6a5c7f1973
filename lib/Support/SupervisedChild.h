//===- SupervisedChild.h - A fork that records its death --------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H
#define ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H

#include "FlightRecord.h"

namespace rota {

/// Forks a child that runs `work`, keeps `record`, and dies with its parent.
/// Returns the child, or -1.
pid_t forkSupervised(FlightRecord &record, function_ref<int()> work);

/// Prints an error that says where and why a child ended before its work did.
void reportDeath(raw_ostream &os, FlightRecord &record, int waitStatus);

/// Why a process was stopped at a limit.
std::string describeExcess(const Excess &excess);

/// Lets the main thread's stack grow as far as a running process can.
void enlargeStack();

} // namespace rota

#endif // ROTA_LIB_SUPPORT_SUPERVISEDCHILD_H
