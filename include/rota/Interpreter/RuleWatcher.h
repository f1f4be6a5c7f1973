//===- RuleWatcher.h - Follows kernels through their rules ------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_RULEWATCHER_H
#define ROTA_INTERPRETER_RULEWATCHER_H

#include "rota/Dialect/RotaDialect.h"
#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/StepHook.h"

namespace rota {

/// Sees each rule that a dispatch tries on a kernel, and the knobs that run.
/// A dispatch inside a rule counts as a part of that rule.
class RuleWatcher : public StepInterceptor, public KnobSupplier {
public:
  LogicalResult watch(Schedule &schedule, ModuleOp payload);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

protected:
  virtual void beginRule(KernelOp kernel, StringRef rule) = 0;
  /// Gives the outcome that the dispatch is to see.
  virtual DiagnosedSilenceableFailure
  endRule(DiagnosedSilenceableFailure outcome) = 0;
};

/// For people: `matmul 256x256x64xf32`, from the kernel's root.
std::string describeKernel(KernelOp kernel);

/// For people: `payload.mlir:7`.
std::string describePlace(Location location);

} // namespace rota

#endif // ROTA_INTERPRETER_RULEWATCHER_H
