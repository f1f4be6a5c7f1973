//===- KnobResolver.h - Gives knobs their values ----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_KNOBRESOLVER_H
#define ROTA_LIB_INTERPRETER_KNOBRESOLVER_H

#include "rota/Interpreter/Knob.h"
#include "rota/Interpreter/StepHook.h"
#include "rota/TransformOps/KernelOps.h"

namespace rota {

/// Values by the knob's op.
using KnobValues = DenseMap<Operation *, Attribute>;

/// Runs each knob in place of its stock op, so that it gets a value anew each
/// time. The first of these counts: `-D`, the innermost binding, the supplier's
/// value, the op's own selection, its computed default, its first option.
class KnobResolver : public StepInterceptor {
public:
  KnobResolver(ArrayRef<Knob> knobs, const KnobValues &selections,
               KnobSupplier *supplier);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

private:
  LogicalResult bind(BindKnobsOp op, transform::TransformState &state);
  FailureOr<Attribute> resolve(const Knob &knob,
                               transform::TransformState &state) const;
  FailureOr<Attribute> getDefault(const Knob &knob,
                                  transform::TransformState &state) const;

  ArrayRef<Knob> knobs;
  DenseMap<Operation *, const Knob *> knobsByOp;
  const KnobValues &selections;
  KnobSupplier *supplier;
  KnobValues bindings;
};

/// Stock matchers refuse `transform.tune.knob`, though it changes no payload.
void allowKnobsInMatchers(DialectRegistry &registry);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_KNOBRESOLVER_H
