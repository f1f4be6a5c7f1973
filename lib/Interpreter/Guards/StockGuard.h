//===- StockGuard.h - Refuses wrong stock steps -----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H
#define ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H

#include "rota/Interpreter/StepHook.h"

namespace rota {

/// Refuses a stock step on a payload that it is known to get wrong.
class StockGuard : public StepInterceptor {
public:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_STOCKGUARD_H
