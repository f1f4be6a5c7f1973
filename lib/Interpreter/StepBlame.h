//===- StepBlame.h - Ties failures to the schedule --------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_STEPBLAME_H
#define ROTA_LIB_INTERPRETER_STEPBLAME_H

#include "rota/Interpreter/StepHook.h"
#include "rota/Support/Activity.h"

#include "mlir/IR/Diagnostics.h"

#include <deque>

namespace rota {

/// Makes every failure of a step name the step's line: a crash, an error that
/// points only at the payload, and a failure with no message at all.
class StepBlame : public StepInterceptor {
public:
  explicit StepBlame(MLIRContext *context);
  ~StepBlame() override { keepActivities(0); }

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  void annotate(Diagnostic &error) const;
  void beginActivity(Operation *step);
  void keepActivities(size_t count);

  SmallVector<Operation *> runningSteps;
  /// One for each running step, and then one for the step that ended last. The
  /// interpreter may yet crash on the results of that.
  std::deque<ScopedActivity> activities;
  unsigned numErrors = 0;
  ScopedDiagnosticHandler handler;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_STEPBLAME_H
