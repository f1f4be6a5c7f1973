//===- MergeIndices.cpp - One value for equal indices ---------------------===//

#include "rota/Transforms/Indices/MergeIndices.h"

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

namespace {
class Merger {
public:
  explicit Merger(MLIRContext *context) : algebra(context) {}

  void visit(Operation *op);

  SmallVector<std::pair<Operation *, OpFoldResult>> replacements;

private:
  void visitIndex(Operation *op);

  IndexAlgebra algebra;
  /// The indices that dominate the op being visited.
  SmallVector<std::pair<IndexExpr, Value>> available;
};
} // namespace

void Merger::visitIndex(Operation *op) {
  IndexExpr expr = algebra.read(op->getResult(0));
  const auto *earlier = llvm::find_if(
      available, [&](const auto &entry) { return entry.first == expr; });
  if (std::optional<int64_t> constant = expr.getConstant())
    replacements.emplace_back(
        op, getAsIndexOpFoldResult(op->getContext(), *constant));
  else if (earlier != available.end())
    replacements.emplace_back(op, earlier->second);
  else
    available.emplace_back(expr, op->getResult(0));
}

void Merger::visit(Operation *op) {
  if (isa<affine::AffineApplyOp, affine::AffineMaxOp, affine::AffineMinOp,
          tensor::DimOp>(op))
    return visitIndex(op);
  decltype(available) hidden;
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    std::swap(hidden, available);
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      size_t outside = available.size();
      for (Operation &nested : block)
        visit(&nested);
      available.truncate(outside);
    }
  llvm::append_range(available, hidden);
}

void rota::mergeIndices(RewriterBase &rewriter, Operation *scope) {
  Merger merger(scope->getContext());
  merger.visit(scope);
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto [op, index] : merger.replacements) {
    rewriter.setInsertionPoint(op);
    rewriter.replaceAllUsesWith(
        op->getResult(0),
        getValueOrCreateConstantIndexOp(rewriter, op->getLoc(), index));
    rewriter.eraseOp(op);
  }
}
