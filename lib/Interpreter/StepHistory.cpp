//===- StepHistory.cpp - The steps that have run --------------------------===//

#include "rota/Interpreter/StepHistory.h"

#include "rota/TransformOps/KernelOps.h"
#include "rota/TransformOps/TuningOps.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;

DiagnosedSilenceableFailure StepHistory::intercept(Step step, Proceed proceed) {
  size_t index = entries.size();
  entries.push_back({step.op, std::nullopt});
  if (!running.empty()) {
    entries.back().parent = getCurrent();
    if (!step.op->getPrevNode())
      running.back().attemptBegin = index;
  }

  running.push_back({index, index});
  DiagnosedSilenceableFailure outcome = proceed();
  running.pop_back();

  Entry &entry = entries[index];
  entry.isRewrite = entries.size() == index + 1 && mayChangePayload(step.op);
  entry.hasFailed = !outcome.succeeded() && !step.run.isStopped();
  if (outcome.isSilenceableFailure() && entry.parent &&
      isa<transform::AlternativesOp, DispatchOp, DispatchFunctionsOp>(
          entries[*entry.parent].op))
    for (Entry &undone : llvm::drop_begin(entries, running.back().attemptBegin))
      undone.isRolledBack = true;
  return outcome;
}
