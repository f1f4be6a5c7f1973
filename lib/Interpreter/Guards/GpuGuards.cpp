//===- GpuGuards.cpp - Guards of the GPU mapping ops ----------------------===//

#include "GuardSet.h"
#include "Tiling/StepSizes.h"
#include "rota/Transforms/GPU/LaunchLoops.h"

#include "mlir/Dialect/GPU/TransformOps/GPUTransformOps.h"
#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"

using namespace rota;

static llvm::Error checkThreadMapping(transform::MapNestedForallToThreads op,
                                      transform::TransformState &state) {
  if (llvm::Error refusal =
          checkPositive(op, "the warp size", op.getWarpSize()))
    return refusal;
  // Stock reads past the end of a shorter list.
  if (op.getBlockDims().size() != 3)
    return refuse(op.getLoc(),
                  "block_dims has " + Twine(op.getBlockDims().size()) +
                      " entries",
                  "give the threads along x, y and z, as in [128, 1, 1]");
  for (int64_t size : op.getBlockDims())
    if (llvm::Error refusal = checkPositive(op, "a block's size", size))
      return refusal;
  for (Operation *target : state.getPayloadOps(op.getTarget()))
    if (llvm::Error refusal =
            checkStockThreadMapping(target, op.getSyncAfterDistribute()))
      return refusal;
  return llvm::Error::success();
}

static llvm::Error checkCopyMapping(transform::MapCopyToThreadsOp,
                                    const SizeReader &reader) {
  auto copy = dyn_cast<linalg::CopyOp>(reader.getTarget());
  if (!copy || copy->getNumResults() != 0)
    return llvm::Error::success();
  return refuse(copy.getLoc(), "the copy is on buffers",
                "map it while it is on tensors, before bufferizing");
}

void rota::addGpuGuards(GuardSet &guards) {
  guards.add("map the loops to threads", checkThreadMapping);
  guards.add("map the copy to threads",
             checkEachTarget<transform::MapCopyToThreadsOp, checkCopyMapping>);
}
