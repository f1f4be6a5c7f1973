//===- TunedSchedule.h - Writes the winners as a script ---------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_TUNEDSCHEDULE_H
#define ROTA_LIB_TUNE_OUTPUT_TUNEDSCHEDULE_H

#include "../Outcome.h"
#include "rota/Tune/Workshop.h"

namespace rota::tuning {

/// A schedule that needs nothing but Rota's library. It is tried on each
/// winner, with a warning if it does not give the IR that was timed.
llvm::Expected<std::string>
makeTunedSchedule(const Workshop &workshop, const SweepFile &sweep,
                  ArrayRef<const KernelOutcome *> winners);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_TUNEDSCHEDULE_H
