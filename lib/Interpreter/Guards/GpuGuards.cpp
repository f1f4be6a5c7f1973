//===- GpuGuards.cpp - Guards of the GPU mapping ops ----------------------===//

#include "GuardSet.h"
#include "rota/Transforms/GPU/LaunchLoops.h"

#include "mlir/Dialect/GPU/TransformOps/GPUTransformOps.h"

using namespace rota;

static llvm::Error checkThreadMapping(transform::MapNestedForallToThreads op,
                                      transform::TransformState &state) {
  if (op.getWarpSizeAttr().getInt() < 1)
    return refuse(op.getLoc(), "the warp size must be positive");
  for (Operation *target : state.getPayloadOps(op.getTarget()))
    if (llvm::Error refusal =
            checkStockThreadMapping(target, op.getSyncAfterDistribute()))
      return refusal;
  return llvm::Error::success();
}

void rota::addGpuGuards(GuardSet &guards) {
  guards.add("map the loops to threads", checkThreadMapping);
}
