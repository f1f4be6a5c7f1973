//===- PackPlan.cpp - Whether an operand can be packed --------------------===//

#include "rota/Transforms/CPU/PackOperand.h"

#include "LoopInvariance.h"
#include "TileGeometry.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace rota;

/// Checks that `value` can be computed again before `plan.before`, and adds the
/// loops that it depends on to the plan.
static llvm::Error traceSlicing(Value value, PackPlan &plan,
                                DenseSet<Value> &seen) {
  if (plan.before.isDefinedOutsideOfLoop(value) || !seen.insert(value).second)
    return llvm::Error::success();

  if (scf::ForOp loop = getLoopCountingWith(value)) {
    plan.loops.push_back(loop);
    if (!hasBoundedTripCount(loop, plan.before) ||
        !loop.getInductionVar().getType().isIndex())
      return refuse(loop.getLoc(),
                    "the number of tiles along this loop has no bound before "
                    "the chosen loop",
                    "pack before a loop further in");
    return traceSlicing(loop.getUpperBound(), plan, seen);
  }

  Operation *op = value.getDefiningOp();
  if (!op || !isPure(op) || op->getNumRegions() != 0)
    return refuse(
        value.getLoc(),
        "the operand depends on a value that the loop computes or "
        "carries",
        "only slices of a tensor from outside the loop can be packed");
  for (Value operand : op->getOperands())
    if (llvm::Error refusal = traceSlicing(operand, plan, seen))
      return refusal;
  return llvm::Error::success();
}

llvm::Expected<PackPlan> rota::planPack(linalg::LinalgOp op,
                                        int64_t operandNumber,
                                        scf::ForOp before,
                                        ArrayRef<int64_t> layout) {
  llvm::Expected<OpOperand *> operand = getTensorOperand(op, operandNumber);
  if (!operand)
    return operand.takeError();
  if (!op.isDpsInput(*operand))
    return refuse(op.getLoc(), "the op writes to this operand",
                  "only an input can be packed");
  if (!before->isProperAncestor(op))
    return refuse(before.getLoc(), "the loop does not enclose the op");
  // A branch may be what keeps the slice in bounds.
  for (Operation *parent = op->getParentOp(); parent != before;
       parent = parent->getParentOp())
    if (!isa<scf::ForOp>(parent))
      return refuse(parent->getLoc(),
                    "a '" + parent->getName().getStringRef() +
                        "' lies between the loop and the op",
                    "pack before a loop inside it");

  Value tile = (*operand)->get();
  int64_t rank = op.getRank(*operand);
  PackPlan plan{*operand, before, llvm::to_vector(layout), {}};
  if (layout.empty())
    plan.layout = llvm::to_vector(llvm::seq(rank));
  if (std::cmp_not_equal(plan.layout.size(), rank) ||
      !isPermutationVector(plan.layout))
    return refuse(op.getLoc(),
                  "the layout is no order of the operand's dimensions",
                  "name each of its " + Twine(rank) + " dimensions once");

  if (!isIdentityPermutation(plan.layout) && isa<linalg::MapOp>(op))
    return refuse(op.getLoc(), "a linalg.map cannot read another layout",
                  "rewrite it as a linalg.generic first");

  DenseSet<Value> seen;
  if (llvm::Error refusal = traceSlicing(tile, plan, seen))
    return refusal;
  llvm::sort(plan.loops,
             [](scf::ForOp a, scf::ForOp b) { return a->isProperAncestor(b); });
  for (OpFoldResult size : findSizes(tile))
    if (!size || !isBounded(size, before))
      return refuse(tile.getLoc(),
                    "the tile's size has no bound before the chosen loop",
                    "the operand must be a slice, as tiling makes it");
  return plan;
}

llvm::Error rota::checkFirstIterationReadsAll(const PackPlan &plan) {
  scf::ForOp loop = plan.before;
  if (llvm::is_contained(plan.loops, loop))
    return refuse(loop.getLoc(), "each iteration of the loop reads other tiles",
                  "choose a loop that reuses them, or use pack_operand");
  if (!loop.getInductionVar().getType().isIndex() || loop.getUnsignedCmp())
    return refuse(loop.getLoc(), "the loop does not count with a signed index");
  for (Operation *parent = plan.operand->getOwner()->getParentOp();
       parent != loop; parent = parent->getParentOp())
    if (!llvm::is_contained(plan.loops, cast<scf::ForOp>(parent)))
      return refuse(parent->getLoc(), "a loop further in reuses the tiles too",
                    "choose the innermost loop that reuses them");
  return llvm::Error::success();
}
