//===- Accusation.h - The error at a guilty step ----------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_BLAME_ACCUSATION_H
#define ROTA_LIB_CHECK_BLAME_ACCUSATION_H

#include "rota/Check/AppliedSchedule.h"

namespace rota {

/// Begins an error at the history's entry `index`, with notes for the steps
/// that led there and for the payload ops that it changed. `effect` completes
/// "the first step after which". Replays the schedule, so call it in a fork.
InFlightDiagnostic accuseStep(const AppliedSchedule &applied, size_t index,
                              StringRef effect);

} // namespace rota

#endif // ROTA_LIB_CHECK_BLAME_ACCUSATION_H
