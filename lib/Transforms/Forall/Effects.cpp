//===- Effects.cpp - Which ops may move or repeat -------------------------===//

#include "Effects.h"

#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace rota;

static Operation *findOp(Operation *root,
                         function_ref<bool(Operation *)> test) {
  Operation *found = nullptr;
  root->walk([&](Operation *op) {
    found = test(op) ? op : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

/// Making a new tensor is no effect that a value could show.
static bool hasOwnEffects(Operation *op) {
  auto described = dyn_cast<MemoryEffectOpInterface>(op);
  if (!described)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
           !isa<bufferization::AllocTensorOp, ParallelCombiningOpInterface>(op);
  SmallVector<MemoryEffects::EffectInstance> effects;
  described.getEffects(effects);
  return llvm::any_of(effects, [](const MemoryEffects::EffectInstance &effect) {
    return !isa<MemoryEffects::Allocate>(effect.getEffect()) ||
           !effect.getValue() || !isa<TensorType>(effect.getValue().getType());
  });
}

llvm::Error rota::checkMovable(Operation *op) {
  if (Operation *barrier = findOp(op, llvm::IsaPred<gpu::BarrierOp>))
    return refuse(barrier->getLoc(),
                  "only some of the block's threads might reach a barrier",
                  "leave it out; barriers are inserted where tiles need them");
  if (Operation *culprit = findOp(op, hasOwnEffects))
    return refuse(culprit->getLoc(),
                  "an op that would move or be repeated has side effects",
                  "fuse and hoist on tensors, before bufferization");
  return llvm::Error::success();
}

llvm::Error rota::checkThreadNeutral(Operation *op) {
  if (Operation *culprit = findOp(op, [](Operation *nested) {
        return isCollective(nested) ||
               isa_and_present<gpu::GPUDialect>(nested->getDialect());
      }))
    return refuse(culprit->getLoc(),
                  "an op would run on other threads than it is written for");
  return llvm::Error::success();
}

llvm::Error rota::checkReachedByAll(Operation *loop) {
  auto launch = loop->getParentOfType<gpu::LaunchOp>();
  for (Operation *op = loop->getParentOp(); op && op != launch;
       op = op->getParentOp())
    if (getWorker(op) == Worker::Thread ||
        (launch && !getWorker(op) && hasDivergentControl(op)))
      return refuse(
          op->getLoc(),
          "only some of the block's threads would reach the barriers");
  return llvm::Error::success();
}
