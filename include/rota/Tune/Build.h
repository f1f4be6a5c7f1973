//===- Build.h - Compiles candidates ----------------------------*- C++ -*-===//

#ifndef ROTA_TUNE_BUILD_H
#define ROTA_TUNE_BUILD_H

#include "rota/Tune/Workshop.h"

namespace rota::tuning {

/// Whether a candidate, whose knobs and IR digest are known, is worth
/// compiling.
using BuildFilter = function_ref<bool(const Trial &)>;

/// Builds a candidate for each choice, several at once. An empty choice is the
/// default. One that `filter` rejects is `Excluded`, with no reason.
llvm::Expected<std::vector<Candidate>> build(const Workshop &workshop,
                                             const Subject &subject,
                                             ArrayRef<KnobChoice> choices,
                                             const CandidateLimits &limits,
                                             BuildFilter filter = nullptr);

/// Applies the schedule to `payload`, a copy of the subject's, in this process.
LogicalResult applyChoice(const Workshop &workshop, const Subject &subject,
                          const KnobChoice &choice, ModuleOp payload);

} // namespace rota::tuning

#endif // ROTA_TUNE_BUILD_H
