//===- StockGuard.cpp - Refuses wrong stock steps -------------------------===//

#include "StockGuard.h"

#include "GuardSet.h"
#include "rota/TransformOps/ReportRefusal.h"

using namespace rota;

static GuardSet createGuards() {
  GuardSet guards;
  addGpuGuards(guards);
  return guards;
}

DiagnosedSilenceableFailure StockGuard::intercept(Step step, Proceed proceed) {
  static const GuardSet guards = createGuards();
  for (const GuardSet::Guard &guard : guards.lookup(step.op))
    if (llvm::Error refusal = guard.check(step.op, step.state))
      return reportRefusal(step.op, step.results, guard.request,
                           std::move(refusal));
  return proceed();
}
