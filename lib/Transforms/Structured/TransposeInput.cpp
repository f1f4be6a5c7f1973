//===- TransposeInput.cpp - An input's terms, side by side ----------------===//

#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Operands.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

llvm::Error rota::checkTransposeInput(LinalgOp op, int64_t operand) {
  if (llvm::Error refusal = checkInput(op, operand))
    return refusal;
  int64_t sum = findLongestReduction(op);
  if (sum < 0 || !findDimension(getIndexingMap(op->getOpOperand(operand)), sum))
    return refuse(op.getLoc(), "no dimension of the input runs along a sum");
  return llvm::Error::success();
}

PreparedOp rota::transposeInput(RewriterBase &rewriter, LinalgOp op,
                                int64_t operand) {
  Value input = op->getOperand(operand);
  AffineMap map = getIndexingMap(op->getOpOperand(operand));
  auto order = llvm::to_vector(llvm::seq<int64_t>(map.getNumResults()));
  auto *sum = order.begin() + *findDimension(map, findLongestReduction(op));
  if (sum + 1 == order.end())
    return {op, {}};
  std::rotate(sum, sum + 1, order.end());

  OpBuilder::InsertionGuard guard(rewriter);
  linalg::GenericOp generic = generalize(rewriter, op);
  rewriter.setInsertionPoint(generic);
  Location loc = generic.getLoc();
  Value empty = tensor::EmptyOp::create(
      rewriter, loc,
      llvm::map_to_vector(
          order,
          [&](int64_t dim) { return buildExtent(rewriter, loc, input, dim); }),
      getElementTypeOrSelf(input));
  Operation *transpose =
      linalg::TransposeOp::create(rewriter, loc, input, empty, order);
  setOperand(rewriter, generic->getOpOperand(operand), transpose->getResult(0),
             map.getSubMap(llvm::to_vector_of<unsigned>(order)));
  return {generic, {transpose}};
}
