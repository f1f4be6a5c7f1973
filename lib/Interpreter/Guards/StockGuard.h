//===- StockGuard.h - Refuses wrong stock steps -----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H
#define ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H

#include "rota/Interpreter/StepHook.h"

namespace rota {

/// Refuses a stock step on a payload that it is known to get wrong. Warns of a
/// step that does nothing in silence: one that acts on an empty handle, and one
/// whose refusal is suppressed.
class StockGuard : public StepInterceptor {
public:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  void warnIfSuppressed(Step step, ArrayRef<Diagnostic> reasons);

  /// A step in a loop gets one warning.
  DenseSet<Operation *> warnedSteps;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H
