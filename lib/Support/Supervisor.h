//===- Supervisor.h - Waits for a command, or stops it ----------*- C++ -*-===//

#ifndef ROTA_LIB_SUPPORT_SUPERVISOR_H
#define ROTA_LIB_SUPPORT_SUPERVISOR_H

#include "FlightRecord.h"
#include "ProcessTree.h"

#include <csignal>

namespace rota {

struct ChildEnding {
  int waitStatus = 0;
  /// If the command was stopped, an error that says where and why.
  std::string stopReport;
};

/// SIGCHLD, and the requests to stop that the user has not chosen to ignore.
sigset_t getAwaitedSignals();

/// Waits for `child`, and kills it if one of `signals`, which are blocked, asks
/// for that, or if the command passes its limit on time or memory.
ChildEnding awaitChild(pid_t child, CommandRecord &command,
                       const ProcessTree &tree, const sigset_t &signals);

} // namespace rota

#endif // ROTA_LIB_SUPPORT_SUPERVISOR_H
