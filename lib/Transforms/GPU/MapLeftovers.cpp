//===- MapLeftovers.cpp - No work stays on the host -----------------------===//

#include "rota/Transforms/GPU/LaunchLoops.h"

#include "HostRuns.h"
#include "Spread.h"
#include "TeamCode.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

static bool isDeviceCode(Operation *op) {
  return isa<gpu::LaunchOp, gpu::GPUModuleOp>(op) || getWorker(op);
}

static void walkHostCode(Operation *scope,
                         function_ref<WalkResult(Operation *)> visit) {
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    return isDeviceCode(op) ? WalkResult::skip() : visit(op);
  });
}

/// Whether `op` reads or writes buffers, other than as a lone scalar access,
/// which the host makes with one copy.
static bool isSerialWork(Operation *op) {
  if (isa<memref::LoadOp, memref::StoreOp>(op))
    return false;
  return holds(op, [](Operation *nested) {
    return llvm::any_of(nested->getOperands(), [&](Value operand) {
      return accesses(nested, operand);
    });
  });
}

void rota::mapLeftovers(RewriterBase &rewriter, Operation *scope) {
  SmallVector<Operation *> parallel;
  walkHostCode(scope, [&](Operation *op) {
    if (!canSpread(op) || !canRunOnDevice(op))
      return WalkResult::advance();
    parallel.push_back(op);
    return WalkResult::skip();
  });
  for (Operation *op : parallel)
    mapTo(rewriter, spread(rewriter, op), Worker::GridThread);

  // The walk reaches each new loop next, and skips it.
  walkHostCode(scope, [&](Operation *op) {
    if (op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::advance();
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Run run :
             findRuns(block, isSerialWork,
                      llvm::IsaPred<memref::LoadOp, memref::StoreOp>)) {
          hoistIndependentOps(rewriter, run);
          mapTo(rewriter, wrapInForall(rewriter, run.first, run.last),
                Worker::GridThread);
        }
    return WalkResult::advance();
  });
}
