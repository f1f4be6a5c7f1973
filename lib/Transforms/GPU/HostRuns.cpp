//===- HostRuns.cpp - Host ops that can move to a block -------------------===//

#include "HostRuns.h"

#include "rota/Dialect/TileMoveOps.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

bool rota::canRunOnDevice(Operation *op) {
  return !holds(op, [](Operation *nested) {
    return isGridLoop(nested) ||
           isa<CallOpInterface, gpu::AsyncOpInterface, memref::GetGlobalOp,
               memref::ReallocOp, NumMultiprocessorsOp, NumThreadsOp>(nested);
  });
}

/// Whether `op` could precede the ops that are `inside` a run.
static bool isIndependent(Operation *op, const DenseSet<Operation *> &inside) {
  return op->getNumRegions() == 0 &&
         (isPure(op) || isa<memref::AllocOp, memref::AllocaOp>(op)) &&
         llvm::none_of(op->getOperands(), [&](Value operand) {
           return inside.contains(operand.getDefiningOp());
         });
}

/// The last op of the longest closed run from `first` that has a wanted op.
static Operation *findEnd(Operation *first,
                          function_ref<bool(Operation *)> isWanted,
                          function_ref<bool(Operation *)> mayJoin) {
  DenseSet<Operation *> inside, awaited;
  Operation *end = nullptr;
  bool hasWanted = false;
  for (Operation *op = first; op && !op->hasTrait<OpTrait::IsTerminator>();
       op = op->getNextNode()) {
    if (op != first && isIndependent(op, inside))
      continue;
    if (!canRunOnDevice(op) || isa<memref::DeallocOp>(op) ||
        !(isWanted(op) || mayJoin(op) || isMemoryEffectFree(op)))
      break;
    hasWanted |= isWanted(op);
    inside.insert(op);
    awaited.erase(op);
    for (Operation *user : op->getUsers())
      awaited.insert(op->getBlock()->findAncestorOpInBlock(*user));
    if (hasWanted && awaited.empty())
      end = op;
  }
  return end;
}

SmallVector<Run> rota::findRuns(Block &block,
                                function_ref<bool(Operation *)> isWanted,
                                function_ref<bool(Operation *)> mayJoin) {
  SmallVector<Run> runs;
  if (llvm::none_of(llvm::make_pointer_range(block), isWanted))
    return runs;
  for (Operation *op = &block.front(); op; op = op->getNextNode()) {
    if (isIndependent(op, {}))
      continue;
    if (Operation *end = findEnd(op, isWanted, mayJoin)) {
      runs.push_back({op, end});
      op = end;
    }
  }
  return runs;
}

SetVector<Operation *> rota::findIndependentOps(Run run) {
  SetVector<Operation *> independent;
  DenseSet<Operation *> inside = {run.first};
  for (Operation &op : llvm::make_range(++run.first->getIterator(),
                                        ++run.last->getIterator())) {
    if (isIndependent(&op, inside))
      independent.insert(&op);
    else
      inside.insert(&op);
  }
  return independent;
}

void rota::hoistIndependentOps(RewriterBase &rewriter, Run run) {
  for (Operation *op : findIndependentOps(run))
    rewriter.moveOpBefore(op, run.first);
}
