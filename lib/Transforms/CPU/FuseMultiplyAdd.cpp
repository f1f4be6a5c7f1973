//===- FuseMultiplyAdd.cpp - a * b + c as one op --------------------------===//

#include "rota/Transforms/CPU/VectorPatterns.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

/// The product that only `term` uses. A reduction over one element leaves a
/// shape cast between the two.
static arith::MulFOp getOnlyProduct(Value term) {
  if (auto cast = term.getDefiningOp<vector::ShapeCastOp>();
      cast && term.hasOneUse())
    term = cast.getSource();
  return term.hasOneUse() ? term.getDefiningOp<arith::MulFOp>() : nullptr;
}

static LogicalResult fuseMultiplyAdd(arith::AddFOp sum,
                                     PatternRewriter &rewriter) {
  auto type = dyn_cast<VectorType>(sum.getType());
  if (!type)
    return rewriter.notifyMatchFailure(sum, "not on vectors");
  for (unsigned side : {1U, 0U}) {
    arith::MulFOp product = getOnlyProduct(sum->getOperand(side));
    if (!product)
      continue;
    auto reshape = [&](Value factor) {
      return rewriter.createOrFold<vector::ShapeCastOp>(sum.getLoc(), type,
                                                        factor);
    };
    Value lhs = reshape(product.getLhs()), rhs = reshape(product.getRhs());
    rewriter.replaceOpWithNewOp<vector::FMAOp>(sum, lhs, rhs,
                                               sum->getOperand(1 - side));
    return success();
  }
  return rewriter.notifyMatchFailure(sum, "no term is a product of its own");
}

void rota::populateFuseMultiplyAddPatterns(RewritePatternSet &patterns) {
  patterns.add(fuseMultiplyAdd);
}
