//===- Product.cpp - Sums of products -------------------------------------===//

#include "rota/Transforms/Structured/Product.h"

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace rota;

bool rota::slides(AffineMap map) {
  return llvm::any_of(map.getResults(), [](AffineExpr index) {
    return index.getKind() == AffineExprKind::Add ||
           index.getKind() == AffineExprKind::Mul;
  });
}

/// What `value` is a conversion of, or itself.
static Value skipConversions(Value value) {
  while (isa_and_present<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp,
                         arith::ExtUIOp, arith::SIToFPOp, arith::UIToFPOp>(
      value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

/// Upstream's test lets any unary op pass, even one that is not linear.
static bool sumsProducts(LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      op.getNumReductionLoops() == 0 ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return false;
  Block &body = *op.getBlock();
  if (isa<WordDotOp>(body.front()))
    return true;
  Operation *sum = body.getTerminator()->getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), body.getArgument(2)))
    return false;
  Operation *product =
      sum->getOperand(sum->getOperand(0) == body.getArgument(2) ? 1 : 0)
          .getDefiningOp();
  if (isa_and_present<arith::ExtFOp>(product))
    product = product->getOperand(0).getDefiningOp();
  return isa_and_present<arith::MulFOp, arith::MulIOp>(product) &&
         std::ranges::is_permutation(
             llvm::map_to_vector(product->getOperands(), skipConversions),
             body.getArguments().take_front(2), std::equal_to<Value>());
}

std::optional<Product> rota::matchProduct(Operation *op) {
  auto structured = dyn_cast_if_present<LinalgOp>(op);
  if (!structured || !isStructured(op) || !sumsProducts(structured))
    return std::nullopt;
  SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
  if (!maps[2].isProjectedPermutation() || (slides(maps[0]) && slides(maps[1])))
    return std::nullopt;

  auto isOwnLoop = [&](unsigned operand, unsigned loop) {
    return maps[operand].isFunctionOfDim(loop) &&
           !maps[1 - operand].isFunctionOfDim(loop);
  };
  auto findOwnLoop = [&](unsigned operand) {
    return findInnermostLoop(
        op, maps[2], [&](unsigned loop) { return isOwnLoop(operand, loop); });
  };
  Product product;
  product.slides = slides(maps[0]) || slides(maps[1]);
  int64_t closest = findInnermostLoop(op, maps[2]);
  if (product.slides ? slides(maps[1])
                     : closest >= 0 && closest == findOwnLoop(0))
    std::swap(product.left, product.right);
  product.row = findOwnLoop(product.left);
  product.column = findOwnLoop(product.right);
  // Unsigned, a dynamic size is long.
  constexpr uint64_t kLong = 8;
  auto sizes = llvm::to_vector_of<uint64_t>(getLoopSizes(op));
  product.outerRow = findInnermostLoop(op, maps[2], [&](unsigned loop) {
    return isOwnLoop(product.left, loop) && loop != product.row &&
           sizes[loop] >= kLong;
  });
  if (product.outerRow < 0)
    product.outerRow = product.row;
  product.depth = findLongestReduction(op);
  return product;
}
