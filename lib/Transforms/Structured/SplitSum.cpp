//===- SplitSum.cpp - A sum in parallel parts -----------------------------===//

#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Operands.h"
#include "rota/Transforms/Structured/Product.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace rota;

llvm::Error rota::checkSplitSum(LinalgOp op, int64_t parts) {
  SmallVector<Operation *> combiners;
  if (!matchProduct(op) || op.hasDynamicShape() || op.hasIndexSemantics() ||
      op.getNumReductionLoops() != 1 || !op.hasOnlyProjectedPermutations() ||
      !matchReduction(op.getRegionOutputArgs(), 0, combiners) ||
      combiners.size() != 1 || !arith::getNeutralElement(combiners.front()))
    return refuse(op.getLoc(),
                  "the op is no contraction on tensors, with static "
                  "sizes and one sum");
  int64_t terms = getLoopSizes(op)[findLongestReduction(op)];
  if (parts < 2 || terms == 0 || terms % parts != 0)
    return refuse(op.getLoc(), "a sum of " + Twine(terms) + " terms has no " +
                                   Twine(parts) + " equal parts");
  return llvm::Error::success();
}

PreparedOp rota::splitSum(RewriterBase &rewriter, LinalgOp op, int64_t parts) {
  FailureOr<linalg::SplitReductionResult> split =
      linalg::splitReduction(rewriter, op, [&](LinalgOp) {
        return linalg::SplitReductionOptions{parts, /*index=*/0,
                                             /*innerParallel=*/false};
      });
  if (failed(split))
    llvm::reportFatalInternalError("a checked contraction did not split");
  return {split->splitLinalgOp, {split->resultCombiningLinalgOp}};
}
