//===- Replay.cpp - Runs a schedule again, up to a step -------------------===//

#include "Replay.h"

using namespace rota;

namespace {
class StepCountdown : public StepInterceptor {
public:
  StepCountdown(size_t stepsBefore, StepInterceptor *watcher)
      : stepsBefore(stepsBefore), watcher(watcher) {}

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override {
    if (begun++ != stepsBefore)
      return proceed();
    lastStep = step.op;
    std::ignore =
        (watcher ? watcher->intercept(step, proceed) : proceed()).silence();
    return step.run.stop();
  }

  Operation *lastStep = nullptr;

private:
  size_t stepsBefore, begun = 0;
  StepInterceptor *watcher;
};
} // namespace

OwningOpRef<ModuleOp> rota::replay(const AppliedSchedule &applied, size_t index,
                                   StepInterceptor *watcher) {
  OwningOpRef<ModuleOp> payload = applied.before.get().clone();
  ScopedDiagnosticHandler silence(payload->getContext(), [](Diagnostic &) {});
  StepCountdown countdown(index, watcher);
  if (failed(applied.schedule.apply(*payload, &countdown)) ||
      countdown.lastStep != applied.history.getEntries()[index].op)
    return nullptr;
  return payload;
}
