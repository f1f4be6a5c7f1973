//===- Reshapes.cpp - Reshapes between structured ops ---------------------===//

#include "rota/Transforms/Structured/Normalize.h"
#include "rota/Transforms/Structured/Product.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"

using namespace rota;

static void populateReshapeFoldingPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  tensor::CollapseShapeOp::getCanonicalizationPatterns(patterns, context);
  tensor::ExpandShapeOp::getCanonicalizationPatterns(patterns, context);
  linalg::FillOp::getCanonicalizationPatterns(patterns, context);
  tensor::populateFoldTensorEmptyPatterns(patterns);
}

void rota::populateDropUnitDimsPatterns(RewritePatternSet &patterns) {
  linalg::ControlDropUnitDims options;
  options.controlFn = [](Operation *op) {
    if (!isa<linalg::GenericOp>(op) || !isStructured(op) || !isUnscheduled(op))
      return SmallVector<unsigned>();
    return llvm::to_vector(llvm::seq(cast<LinalgOp>(op).getNumLoops()));
  };
  linalg::populateFoldUnitExtentDimsPatterns(patterns, options);
  populateReshapeFoldingPatterns(patterns);
}

/// Whether a contraction keeps long rows, columns and sums when the dimensions
/// of `operand` are split as `reshape` has them.
template <typename ReshapeOp>
static bool keepsProductWhole(OpOperand &operand, ReshapeOp reshape,
                              ArrayRef<int64_t> split) {
  constexpr uint64_t kFewestRows = 16;
  Operation *op = operand.getOwner();
  std::optional<Product> product = matchProduct(op);
  AffineMap map = getIndexingMap(operand);
  if (!product || !map.isProjectedPermutation())
    return !product;
  for (auto [dimension, parts] :
       llvm::enumerate(reshape.getReassociationIndices())) {
    unsigned loop = map.getDimPosition(dimension);
    if (llvm::count_if(parts, [&](int64_t part) { return split[part] != 1; }) >
            1 &&
        (isReduction(op, loop) || loop == product->column ||
         (loop == product->row &&
          static_cast<uint64_t>(split[parts.back()]) < kFewestRows)))
      return false;
  }
  return true;
}

static bool computes(Operation *op) {
  return isStructured(op) && !onlyMoves(op) && isUnscheduled(op);
}

/// A reshape is worth moving if it keeps two computing ops apart. Upstream
/// gives the lower-ranked one the other's loops.
static bool isWorthMoving(OpOperand *link) {
  if (auto collapse = link->get().getDefiningOp<tensor::CollapseShapeOp>())
    return computes(collapse.getSrc().getDefiningOp()) &&
           computes(link->getOwner()) &&
           keepsProductWhole(*link, collapse, collapse.getSrcType().getShape());
  auto expand = dyn_cast<tensor::ExpandShapeOp>(link->getOwner());
  return expand && computes(link->get().getDefiningOp()) &&
         llvm::any_of(expand->getUsers(), computes) &&
         keepsProductWhole(getDestination(cast<OpResult>(link->get())), expand,
                           expand.getResultType().getShape());
}

void rota::populateMoveReshapesPatterns(RewritePatternSet &patterns) {
  linalg::populateFoldReshapeOpsByExpansionPatterns(patterns, isWorthMoving);
  populateReshapeFoldingPatterns(patterns);
}

LinalgOp rota::mergeLoops(RewriterBase &rewriter, LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (op.hasIndexSemantics() || op.hasDynamicShape() ||
      !llvm::all_of(maps,
                    [](AffineMap map) { return map.isProjectedPermutation(); }))
    return op;
  SmallVector<ReassociationIndices> runs;
  for (int64_t loop : llvm::seq<int64_t>(op.getNumLoops())) {
    if (loop > 0 && isReduction(op, loop) == isReduction(op, loop - 1) &&
        linalg::areDimSequencesPreserved(maps,
                                         ReassociationIndices{loop - 1, loop}))
      runs.back().push_back(loop);
    else
      runs.push_back({loop});
  }
  if (runs.size() == op.getNumLoops())
    return op;

  OpBuilder::InsertionGuard guard(rewriter);
  op = generalize(rewriter, op);
  rewriter.setInsertionPoint(op);
  FailureOr<linalg::CollapseResult> merged =
      linalg::collapseOpIterationDims(op, runs, rewriter);
  if (failed(merged))
    return op;
  merged->collapsedOp->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  rewriter.replaceOp(op, merged->results);
  return merged->collapsedOp;
}
