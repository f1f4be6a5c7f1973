//===- FuseConsumer.cpp - What any consumer needs -------------------------===//

#include "FuseConsumer.h"

#include "Effects.h"
#include "Views.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace rota;

static void forEachUse(Operation *op, function_ref<void(OpOperand *)> visit) {
  for (OpOperand &use : op->getOpOperands())
    visit(&use);
  visitUsedValuesDefinedAbove(op->getRegions(), visit);
}

/// The ops between `loop` and `consumer` that the consumer needs, last first.
static SmallVector<Operation *> findNeededBetween(Operation *loop,
                                                  Operation *consumer) {
  SmallVector<Operation *> between;
  DenseSet<Operation *> needed = {consumer};
  for (Operation *op = consumer; op != loop; op = op->getPrevNode()) {
    if (!needed.contains(op))
      continue;
    if (op != consumer)
      between.push_back(op);
    forEachUse(
        op, [&](OpOperand *use) { needed.insert(use->get().getDefiningOp()); });
  }
  return between;
}

static llvm::Error checkOtherOperands(scf::ForallOp loop, Operation *consumer) {
  SmallVector<Operation *> between = findNeededBetween(loop, consumer);
  for (Value result : loop.getResults())
    for (OpOperand *use : getReaders(result)) {
      Operation *user =
          loop->getBlock()->findAncestorOpInBlock(*use->getOwner());
      if (use->getOwner() != consumer &&
          (user == consumer || llvm::is_contained(between, user)))
        return refuse(use->getOwner()->getLoc(),
                      "the op also needs the loop's whole result");
    }
  for (Operation *op : between)
    if (llvm::Error refusal = checkMovable(op))
      return refusal;
  return llvm::Error::success();
}

static llvm::Expected<ForallEdit>
planByKind(scf::ForallOp loop, Operation *consumer, FusionBudget &budget) {
  if (auto op = dyn_cast<linalg::LinalgOp>(consumer))
    return planEpilogue(loop, op, budget);
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(consumer))
    return planSlicedResult(loop, slice, budget);
  if (isReshape(consumer))
    return planReshapedResult(loop, consumer);
  return refuse(consumer->getLoc(), "the op cannot be applied tile by tile",
                "a linalg op, a scatter, a reshape or a slice can");
}

llvm::Expected<ForallEdit> rota::planConsumerFusion(scf::ForallOp loop,
                                                    Operation *consumer,
                                                    FusionBudget &budget) {
  if (auto scatter = dyn_cast<ScatterOp>(consumer))
    return planScatteredResult(loop, scatter, budget);
  if (llvm::none_of(loop.getResults(), [&](Value result) {
        return llvm::any_of(getReaders(result), [&](OpOperand *use) {
          return use->getOwner() == consumer;
        });
      }))
    return refuse(consumer->getLoc(), "the op does not read the loop's result");
  if (consumer->getBlock() != loop->getBlock())
    return refuse(consumer->getLoc(), "the op is not in the loop's block");
  if (llvm::Error refusal = checkOtherOperands(loop, consumer))
    return refusal;
  llvm::Expected<ForallEdit> edit = planByKind(loop, consumer, budget);
  if (!edit)
    return edit.takeError();

  return [=, edit = std::move(*edit)](RewriterBase &rewriter) mutable {
    for (Value result : loop.getResults())
      eraseIdleUsers(rewriter, result);
    SmallVector<Operation *> between = findNeededBetween(loop, consumer);
    for (Operation *op : llvm::reverse(between))
      rewriter.moveOpBefore(op, loop);
    return edit(rewriter);
  };
}
