//===- RuleWatcher.h - Follows kernels through their rules ------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_KERNELS_RULEWATCHER_H
#define ROTA_LIB_TUNE_KERNELS_RULEWATCHER_H

#include "rota/Dialect/RotaDialect.h"
#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/StepHook.h"
#include "rota/Tune/Trial.h"

namespace rota::tuning {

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

  /// Adds a knob's value to those that a run has reached.
  static void record(std::vector<KnobSetting> &knobs, const Knob &knob,
                     Attribute value, bool isChosen);
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_KERNELS_RULEWATCHER_H
