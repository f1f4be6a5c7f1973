//===- StockGuard.cpp - Refuses stock steps that would go wrong -----------===//

#include "StockGuard.h"

#include "rota/TransformOps/ReportRefusal.h"
#include "rota/Transforms/GPU/LaunchLoops.h"

#include "mlir/Dialect/GPU/TransformOps/GPUTransformOps.h"

using namespace rota;

static llvm::Error check(transform::MapNestedForallToThreads op,
                         transform::TransformState &state) {
  if (op.getWarpSizeAttr().getInt() < 1)
    return refuse(op.getLoc(), "the warp size must be positive");
  for (Operation *target : state.getPayloadOps(op.getTarget()))
    if (llvm::Error refusal =
            checkStockThreadMapping(target, op.getSyncAfterDistribute()))
      return refusal;
  return llvm::Error::success();
}

DiagnosedSilenceableFailure StockGuard::intercept(Step step, Proceed proceed) {
  if (auto op = dyn_cast<transform::MapNestedForallToThreads>(step.op))
    if (llvm::Error refusal = check(op, step.state))
      return reportRefusal(op, step.results, "map the loops to threads",
                           std::move(refusal));
  return proceed();
}
