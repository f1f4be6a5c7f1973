//===- LoopInvariance.cpp - What holds throughout a loop ------------------===//

#include "LoopInvariance.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

bool rota::isInvariant(Value value, scf::ForOp loop) {
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  Operation *op = value.getDefiningOp();
  return op && isPure(op) && op->getNumRegions() == 0 &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isInvariant(operand, loop);
         });
}

Value rota::computeBefore(OpBuilder &b, Value value, scf::ForOp loop) {
  if (loop.isDefinedOutsideOfLoop(value))
    return value;
  IRMapping operands;
  for (Value operand : value.getDefiningOp()->getOperands())
    operands.map(operand, computeBefore(b, operand, loop));
  b.clone(*value.getDefiningOp(), operands);
  return operands.lookup(value);
}

/// The position of a term of `min` that does not change in `loop`.
static std::optional<unsigned> findInvariantTerm(affine::AffineMinOp min,
                                                 scf::ForOp loop) {
  AffineMap map = min.getMap();
  for (auto [position, term] : llvm::enumerate(map.getResults())) {
    auto varies = [&](auto operand) {
      unsigned index = operand.index();
      return !isInvariant(operand.value(), loop) &&
             (index < map.getNumDims()
                  ? term.isFunctionOfDim(index)
                  : term.isFunctionOfSymbol(index - map.getNumDims()));
    };
    if (llvm::none_of(llvm::enumerate(min.getOperands()), varies))
      return position;
  }
  return std::nullopt;
}

static bool neverDecreases(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  if (binary.getKind() == AffineExprKind::Add)
    return neverDecreases(binary.getLHS()) && neverDecreases(binary.getRHS());
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return binary.getKind() != AffineExprKind::Mod && factor &&
         factor.getValue() > 0 && neverDecreases(binary.getLHS());
}

bool rota::isBounded(OpFoldResult size, scf::ForOp loop) {
  auto value = dyn_cast<Value>(size);
  if (!value || isInvariant(value, loop))
    return true;
  if (auto apply = value.getDefiningOp<affine::AffineApplyOp>())
    return neverDecreases(apply.getMap().getResult(0)) &&
           llvm::all_of(apply.getOperands(), [&](Value operand) {
             return isBounded(operand, loop);
           });
  auto min = value.getDefiningOp<affine::AffineMinOp>();
  return min && findInvariantTerm(min, loop);
}

OpFoldResult rota::buildBound(OpBuilder &b, OpFoldResult size,
                              scf::ForOp loop) {
  auto value = dyn_cast<Value>(size);
  if (!value)
    return size;
  if (isInvariant(value, loop))
    return getAsOpFoldResult(computeBefore(b, value, loop));
  if (auto apply = value.getDefiningOp<affine::AffineApplyOp>())
    return affine::makeComposedFoldedAffineApply(
        b, apply.getLoc(), apply.getMap(),
        llvm::map_to_vector(apply.getOperands(), [&](Value operand) {
          return buildBound(b, operand, loop);
        }));
  auto min = value.getDefiningOp<affine::AffineMinOp>();
  auto operands = llvm::map_to_vector(
      min.getOperands(), [&](Value operand) -> OpFoldResult {
        if (isInvariant(operand, loop))
          return computeBefore(b, operand, loop);
        return b.getIndexAttr(0);
      });
  return affine::makeComposedFoldedAffineApply(
      b, min.getLoc(), min.getMap().getSubMap(*findInvariantTerm(min, loop)),
      operands);
}

bool rota::hasBoundedTripCount(scf::ForOp inner, scf::ForOp loop) {
  return isInvariant(inner.getLowerBound(), loop) &&
         isInvariant(inner.getStep(), loop) &&
         isBounded(inner.getUpperBound(), loop);
}
