//===- Replay.h - Runs a schedule again, up to a step -----------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_BLAME_REPLAY_H
#define ROTA_LIB_CHECK_BLAME_REPLAY_H

#include "rota/Check/AppliedSchedule.h"

namespace rota {

/// Returns the payload as it was after the history's entry `index`, or null if
/// the schedule now takes another course. Emits no diagnostic. `watcher`, if
/// any, stands around that last step.
OwningOpRef<ModuleOp> replay(const AppliedSchedule &applied, size_t index,
                             StepInterceptor *watcher = nullptr);

} // namespace rota

#endif // ROTA_LIB_CHECK_BLAME_REPLAY_H
