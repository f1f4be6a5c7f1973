//===- StepLimits.h - Holds a schedule to the limits ------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_STEPLIMITS_H
#define ROTA_LIB_INTERPRETER_STEPLIMITS_H

#include "PayloadSize.h"
#include "rota/Interpreter/StepHook.h"
#include "rota/Support/Limits.h"
#include "rota/Support/Watchdog.h"

namespace rota {

/// Ends a schedule that runs away, with an error that names the limit. No
/// failure mode suppresses it, and `--unchecked` does not turn it off.
class StepLimits : public StepInterceptor {
public:
  explicit StepLimits(const PayloadSize &payload);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  LogicalResult checkNesting(const Step &step) const;
  LogicalResult checkForecast(const Step &step);
  LogicalResult checkCount(const Step &step, Limit limit, uint64_t count,
                           const Twine &excess);
  LogicalResult checkPayload(const Step &step);
  void noteSize(const PayloadSize &size);

  /// What the payload may grow to follows from its first size, or a runaway
  /// would raise its own limit. The work on it follows from its largest.
  uint64_t maxOps, largestWeight = 0;
  uint64_t payloadOps = 0, numSteps = 0;
  WalkBudget walks;
  Watchdog watchdog;
};

/// Diagnoses IR that nests too deeply, or holds too large a vector.
LogicalResult checkShapeLimits(const PayloadSize &size,
                               std::optional<Location> step = std::nullopt);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_STEPLIMITS_H
