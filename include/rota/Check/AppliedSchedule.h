//===- AppliedSchedule.h - A schedule that can be replayed ------*- C++ -*-===//

#ifndef ROTA_CHECK_APPLIEDSCHEDULE_H
#define ROTA_CHECK_APPLIEDSCHEDULE_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/StepHistory.h"

namespace rota {

/// What a schedule has done to a payload, and all that it takes to do it again.
struct AppliedSchedule {
  const Schedule &schedule;
  OwningOpRef<ModuleOp> before;
  ModuleOp after;
  StepHistory history = {};
};

} // namespace rota

#endif // ROTA_CHECK_APPLIEDSCHEDULE_H
