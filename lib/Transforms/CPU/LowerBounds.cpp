//===- LowerBounds.cpp - How small a size can be --------------------------===//
//
// Upstream's value bounds know neither branches nor how small a minimum is, and
// an edge tile's size is a minimum, often under a branch.
//
//===----------------------------------------------------------------------===//

#include "LowerBounds.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace rota;

/// Whether `user` runs only after a test that `size` exceeds at least `bound`.
static bool isTestedGreater(Operation *user, Value size, int64_t bound) {
  for (Operation *op = user; op; op = op->getParentOp()) {
    auto branch = dyn_cast_if_present<scf::IfOp>(op->getParentOp());
    auto test =
        branch ? branch.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
    if (!test || test.getLhs() != size)
      continue;
    arith::CmpIPredicate holds = op->getBlock() == branch.thenBlock()
                                     ? test.getPredicate()
                                     : invertPredicate(test.getPredicate());
    if (holds == arith::CmpIPredicate::sgt &&
        getConstantIntValue(test.getRhs()) >= bound)
      return true;
  }
  return false;
}

/// Whether `expr` exceeds `bound`, where its symbols stand for `symbols`.
static bool isGreater(AffineExpr expr, ArrayRef<Value> symbols, int64_t bound) {
  MLIRContext *context = expr.getContext();
  if (ValueBoundsConstraintSet::compare(
          {AffineMap::get(0, symbols.size(), expr), symbols},
          ValueBoundsConstraintSet::GT, {Builder(context).getIndexAttr(bound)}))
    return true;

  // What holds for each term of a minimum holds for the minimum.
  for (auto [position, value] : llvm::enumerate(symbols)) {
    auto min = value.getDefiningOp<affine::AffineMinOp>();
    if (!min || !expr.isFunctionOfSymbol(position))
      continue;
    SmallVector<Value> extended(symbols);
    auto operands = llvm::map_to_vector(min.getOperands(), [&](Value operand) {
      extended.push_back(operand);
      return getAffineSymbolExpr(extended.size() - 1, context);
    });
    unsigned dims = min.getMap().getNumDims();
    return llvm::all_of(min.getMap().getResults(), [&](AffineExpr term) {
      term = term.replaceDimsAndSymbols(ArrayRef(operands).take_front(dims),
                                        ArrayRef(operands).drop_front(dims));
      return isGreater(
          expr.replace(getAffineSymbolExpr(position, context), term), extended,
          bound);
    });
  }
  return false;
}

bool rota::isAtMost(OpFoldResult size, OpFoldResult limit) {
  std::optional<int64_t> constantLimit = getConstantIntValue(limit);
  auto fits = [&](OpFoldResult term) {
    std::optional<int64_t> constant = getConstantIntValue(term);
    return term == limit ||
           (constant && constantLimit && *constant <= *constantLimit);
  };
  if (fits(size))
    return true;
  auto value = dyn_cast<Value>(size);
  auto min = value ? value.getDefiningOp<affine::AffineMinOp>() : nullptr;
  return min && llvm::any_of(min.getMap().getResults(), [&](AffineExpr term) {
           if (auto constant = dyn_cast<AffineConstantExpr>(term))
             return fits(
                 getAsIndexOpFoldResult(min.getContext(), constant.getValue()));
           if (auto dim = dyn_cast<AffineDimExpr>(term))
             return fits(min.getDimOperands()[dim.getPosition()]);
           auto symbol = dyn_cast<AffineSymbolExpr>(term);
           return symbol && fits(min.getSymbolOperands()[symbol.getPosition()]);
         });
}

bool rota::isGreaterAt(Operation *user, Value size, int64_t bound) {
  return isTestedGreater(user, size, bound) ||
         isGreater(getAffineSymbolExpr(0, size.getContext()), size, bound);
}
