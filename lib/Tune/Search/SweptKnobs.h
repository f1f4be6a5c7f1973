//===- SweptKnobs.h - A sweep's knobs, in their schedule --------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_SEARCH_SWEPTKNOBS_H
#define ROTA_LIB_TUNE_SEARCH_SWEPTKNOBS_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Tune/Space.h"

namespace rota::tuning {

/// The space that each kernel starts from. Diagnoses an unknown knob, a value
/// that is none of its options, and a constraint that makes no sense.
FailureOr<Space> defineSpace(const SweepFile &sweep, const Schedule &schedule,
                             const Target &target);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_SEARCH_SWEPTKNOBS_H
