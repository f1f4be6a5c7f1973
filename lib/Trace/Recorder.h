//===- Recorder.h - Keeps the journal of a run ------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_RECORDER_H
#define ROTA_LIB_TRACE_RECORDER_H

#include "PayloadLog.h"
#include "Places.h"

namespace rota {

/// Records each step with its handles, its time, its change to the payload and
/// its diagnostics. Once the journal is full, records only steps with errors.
class Recorder : public StepInterceptor {
public:
  Recorder(MLIRContext *context, const Places &places, raw_ostream &os);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  using Clock = std::chrono::steady_clock;

  struct Visit {
    Operation *op = nullptr;
    /// The step's number in the journal, once it is there.
    std::optional<unsigned> number;
    /// When it began, on a clock that stands still while this class works.
    Clock::time_point start;
  };

  void begin(Step step);
  void end(Step step, DiagnosedSilenceableFailure &outcome);
  Clock::time_point now() const { return Clock::now() - ownTime; }
  bool isRecording();
  unsigned writeBeginning(Operation *op, ArrayRef<Journal::Constant> operands);

  void recordDiagnostic(Diagnostic &diagnostic);
  /// The number of the step that `diagnostic` is about.
  unsigned findCulprit(Diagnostic &diagnostic);

  const Places &places;
  Journal journal;
  PayloadLog payload;
  ScopedDiagnosticHandler handler;

  SmallVector<Visit> running;
  /// The step that has just ended, until another begins.
  Visit ended;
  DenseMap<Operation *, unsigned> latestNumbers;
  Clock::duration ownTime = {};
  bool hasGap = false;
};

} // namespace rota

#endif // ROTA_LIB_TRACE_RECORDER_H
