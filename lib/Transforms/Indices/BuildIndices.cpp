//===- BuildIndices.cpp - From formulas to the IR -------------------------===//

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "rota/Transforms/Indices/Traps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace rota;

OpFoldResult IndexAlgebra::buildUnknown(OpBuilder &builder, Location loc,
                                        const Unknown &unknown) const {
  if (unknown.kind == Kind::Size)
    return linalg::createFoldedDimOp(builder, loc, unknown.value,
                                     unknown.number);
  if (unknown.kind == Kind::Min) {
    SmallVector<OpFoldResult> symbols;
    auto choices = llvm::map_to_vector(unknown.operands, [&](const auto &sum) {
      return buildSum(builder, loc, sum, symbols);
    });
    return affine::makeComposedFoldedAffineMin(
        builder, loc, AffineMap::get(0, symbols.size(), choices, context),
        symbols);
  }
  // Of a quotient, only the divisor needs an op of its own.
  if (unknown.kind == Kind::Quotient)
    return affine::makeComposedFoldedAffineMax(
        builder, loc, AffineMap::getMultiDimIdentityMap(2, context),
        {build(builder, loc, unknown.operands[1]), builder.getIndexAttr(1)});
  if (unknown.kind != Kind::Result)
    return unknown.value;

  auto operands = llvm::map_to_vector(unknown.operands, [&](const auto &sum) {
    return buildValue(builder, loc, sum);
  });
  return repeatOp(builder, loc, unknown, operands);
}

Value IndexAlgebra::repeatOp(OpBuilder &builder, Location loc,
                             const Unknown &unknown, ValueRange inputs) {
  SmallVector<Value> operands = inputs;
  // A division may be built where the program would not have reached it.
  Operation *original = unknown.value.getDefiningOp();
  if (isa<arith::ArithDialect>(original->getDialect()) && mayTrap(original)) {
    Value &divisor = operands.back();
    divisor = arith::MaxUIOp::create(
        builder, loc, divisor,
        arith::ConstantOp::create(builder, loc,
                                  builder.getOneAttr(divisor.getType())));
  }
  Operation *copy = builder.clone(*original);
  copy->setOperands(operands);
  return copy->getResult(cast<OpResult>(unknown.value).getResultNumber());
}

AffineExpr
IndexAlgebra::buildSum(OpBuilder &builder, Location loc, const IndexExpr &expr,
                       SmallVectorImpl<OpFoldResult> &symbols) const {
  AffineExpr sum = builder.getAffineConstantExpr(expr.getConstantTerm());
  for (auto [number, factor] : expr.getTerms()) {
    const Unknown &unknown = unknowns[number];
    auto operand = [&](unsigned position) {
      return buildSum(builder, loc, unknown.operands[position], symbols);
    };
    auto symbol = [&] {
      OpFoldResult value = buildUnknown(builder, loc, unknown);
      if (!llvm::is_contained(symbols, value))
        symbols.push_back(value);
      return builder.getAffineSymbolExpr(llvm::find(symbols, value) -
                                         symbols.begin());
    };

    AffineExpr term;
    if (unknown.kind == Kind::ConstantQuotient) {
      term = operand(0).floorDiv(unknown.number);
    } else if (unknown.kind == Kind::Quotient) {
      term = operand(0).floorDiv(isAtMost(1, unknown.operands[1]) ? operand(1)
                                                                  : symbol());
    } else if (unknown.kind == Kind::Product) {
      term = operand(0);
      for (unsigned position : llvm::seq<unsigned>(1, unknown.operands.size()))
        term = term * operand(position);
    } else {
      term = symbol();
    }
    if (unknown.kind == Kind::Counter) {
      term = term - operand(0);
      if (factor % unknown.number == 0)
        factor /= unknown.number;
      else
        term = term.floorDiv(unknown.number);
    }
    sum = sum + term * factor;
  }
  return sum;
}

OpFoldResult IndexAlgebra::build(OpBuilder &builder, Location loc,
                                 const IndexExpr &expr) const {
  if (std::optional<int64_t> constant = expr.getConstant())
    return builder.getIndexAttr(*constant);
  SmallVector<OpFoldResult> symbols;
  AffineExpr sum = buildSum(builder, loc, expr, symbols);
  // A lone value need not be an index.
  if (auto symbol = dyn_cast<AffineSymbolExpr>(sum))
    return symbols[symbol.getPosition()];
  return affine::makeComposedFoldedAffineApply(
      builder, loc, AffineMap::get(0, symbols.size(), sum), symbols);
}

SmallVector<OpFoldResult> IndexAlgebra::build(OpBuilder &builder, Location loc,
                                              ArrayRef<IndexExpr> exprs) const {
  return llvm::map_to_vector(
      exprs, [&](const IndexExpr &expr) { return build(builder, loc, expr); });
}

Value IndexAlgebra::buildValue(OpBuilder &builder, Location loc,
                               const IndexExpr &expr) const {
  return getValueOrCreateConstantIndexOp(builder, loc,
                                         build(builder, loc, expr));
}

OpFoldResult IndexAlgebra::buildSize(OpBuilder &builder, Location loc,
                                     const IndexExpr &expr) const {
  if (expr.getConstant())
    return build(builder, loc, expr);
  Value size = buildValue(builder, loc, expr);
  std::optional<int64_t> bound = getUpperBound(expr);
  if (!bound)
    return size;
  AffineExpr limit = builder.getAffineConstantExpr(*bound);
  if (auto min = size.getDefiningOp<affine::AffineMinOp>();
      min && llvm::is_contained(min.getMap().getResults(), limit))
    return size;
  return affine::AffineMinOp::create(
             builder, loc,
             AffineMap::get(1, 0, {builder.getAffineDimExpr(0), limit},
                            context),
             size)
      .getResult();
}
