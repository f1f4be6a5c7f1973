//===- Breakpoints.h - Prints or stops after a step -------------*- C++ -*-===//

#ifndef ROTA_TRACE_BREAKPOINTS_H
#define ROTA_TRACE_BREAKPOINTS_H

#include "rota/Interpreter/StepHook.h"
#include "rota/Trace/ScheduleLine.h"

#include "llvm/ADT/MapVector.h"

namespace rota {

/// What `--print-after` and `--stop-after` do in one run of a schedule.
class Breakpoints : public StepInterceptor {
public:
  struct Request {
    /// Prints the payload to standard error each time that such a step ends.
    std::vector<ScheduleLine> printAfter;
    /// Ends the schedule the first time that this step succeeds.
    std::optional<ScheduleLine> stopAfter;
  };

  /// Diagnoses a line that holds no step.
  static FailureOr<Breakpoints> create(const Schedule &schedule,
                                       const Request &request);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

  /// After the run, diagnoses each line at which nothing could be done.
  LogicalResult verifyReached() const;

private:
  llvm::MapVector<Operation *, unsigned> printCounts;
  Operation *stoppingStep = nullptr;
  bool hasTriedToStop = false, hasStopped = false;
};

} // namespace rota

#endif // ROTA_TRACE_BREAKPOINTS_H
