//===- RuleWatcher.cpp - Follows kernels through their rules --------------===//

#include "RuleWatcher.h"

#include "rota/TransformOps/KernelOps.h"

#include "llvm/ADT/ScopeExit.h"

using namespace rota;
using namespace rota::tuning;

LogicalResult RuleWatcher::watch(Schedule &schedule, ModuleOp payload) {
  schedule.setKnobSupplier(this);
  llvm::scope_exit detach([&] { schedule.setKnobSupplier(nullptr); });
  return schedule.apply(payload, this);
}

DiagnosedSilenceableFailure RuleWatcher::intercept(Step step, Proceed proceed) {
  ArrayRef<Operation *> outer = step.run.getRunningSteps().drop_back();
  const auto *dispatch = llvm::find_if(outer, llvm::IsaPred<DispatchOp>);
  if (outer.end() - dispatch != 1)
    return proceed();

  auto rule = cast<transform::NamedSequenceOp>(step.op->getParentOp());
  if (!step.op->getPrevNode())
    beginRule(
        cast<KernelOp>(*step.state.getPayloadOps(rule.getArgument(0)).begin()),
        rule.getSymName());
  DiagnosedSilenceableFailure outcome = proceed();
  bool isLast = step.op->getNextNode()->hasTrait<OpTrait::IsTerminator>();
  if (outcome.succeeded() && !isLast)
    return outcome;
  return endRule(std::move(outcome));
}

void RuleWatcher::record(std::vector<KnobSetting> &knobs, const Knob &knob,
                         Attribute value, bool isChosen) {
  auto earlier = llvm::find_if(knobs, [&](const KnobSetting &other) {
    return other.name == knob.getName();
  });
  if (earlier == knobs.end())
    knobs.push_back({knob.getName().str(), Knob::spell(value), isChosen});
  else if (earlier->value != Knob::spell(value))
    earlier->value.clear();
}
