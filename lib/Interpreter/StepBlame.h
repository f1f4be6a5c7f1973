//===- StepBlame.h - Ties failures to the schedule --------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_STEPBLAME_H
#define ROTA_LIB_INTERPRETER_STEPBLAME_H

#include "rota/Interpreter/StepHook.h"

#include "mlir/IR/Diagnostics.h"

namespace rota {

/// Makes every failure of a step name the step's line: a crash, an error that
/// points only at the payload, and a failure with no message at all.
class StepBlame : public StepInterceptor {
public:
  explicit StepBlame(MLIRContext *context);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  void annotate(Diagnostic &error) const;

  SmallVector<Operation *> runningSteps;
  unsigned numErrors = 0;
  ScopedDiagnosticHandler handler;
};

/// Fails a step that leaves the payload invalid. It verifies the whole payload
/// after each step, so it is for tests and for debugging.
class StepVerifier : public StepInterceptor {
public:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_STEPBLAME_H
