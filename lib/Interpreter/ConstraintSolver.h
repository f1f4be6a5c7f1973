//===- ConstraintSolver.h - Runs SMT constraints on values ------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_CONSTRAINTSOLVER_H
#define ROTA_LIB_INTERPRETER_CONSTRAINTSOLVER_H

#include "rota/Interpreter/StepHook.h"

namespace rota {

/// Runs in place of `transform.smt.constrain_params`, whose stock version
/// always fails. A broken assertion is a silenceable failure.
class ConstraintSolver : public StepInterceptor {
public:
  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;
};

/// Stock matchers refuse that op, though it changes no payload.
void allowConstraintsInMatchers(DialectRegistry &registry);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_CONSTRAINTSOLVER_H
