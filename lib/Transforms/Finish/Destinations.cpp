//===- Destinations.cpp - Destinations that bufferize badly ---------------===//

#include "Destinations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;
using namespace mlir::bufferization;

/// Whether `op` is sure to write every element of `init`.
static bool overwrites(linalg::LinalgOp op, OpOperand &init) {
  AffineMap map = op.getMatchingIndexingMap(&init);
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  for (auto [index, size] :
       llvm::zip_equal(map.getResults(), op.getShape(&init)))
    if (isa<AffineConstantExpr>(index) && size != 1)
      return false;
  // Any other loop might run no iterations. A dynamic extent is negative.
  return llvm::all_of(
      llvm::enumerate(op.getStaticLoopRanges()), [&](auto extent) {
        return map.isFunctionOfDim(extent.index()) || extent.value() > 0;
      });
}

/// One-Shot Bufferize drops the contents of a destination that the op's body
/// does not read, even the elements that the op never writes.
static void keepUnwrittenElements(linalg::LinalgOp op) {
  OpBuilder builder(op);
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto type = dyn_cast<RankedTensorType>(init.get().getType());
    if (type && !init.get().getDefiningOp<tensor::EmptyOp>() &&
        !op.payloadUsesValueFromOperand(&init) && !overwrites(op, init))
      init.set(AllocTensorOp::create(builder, op.getLoc(), type,
                                     /*dynamicSizes=*/ValueRange(),
                                     /*copy=*/init.get()));
  }
}

/// It also takes a large enough write at the origin to fill its destination,
/// whatever its mask and its permutation. It does not see that 0 + 0 is 0.
static void keepUnwrittenLanes(vector::TransferWriteOp op) {
  if (!isa<TensorType>(op.getShapedType()) ||
      !op.getShapedType().hasStaticShape() || op.getIndices().empty() ||
      !llvm::all_of(op.getIndices(), isZeroInteger) ||
      (!op.getMask() && op.getPermutationMap().isIdentity()))
    return;
  OpBuilder builder(op);
  OpOperand &zero = op.getIndicesMutable()[0];
  zero.set(arith::AddIOp::create(builder, op.getLoc(), zero.get(), zero.get()));
}

/// Stock padding ends in this op, which fails unless it can write in place. On
/// a tensor that the caller owns, it cannot.
static void relaxToCopy(MaterializeInDestinationOp op) {
  if (isa<RankedTensorType>(op.getDest().getType()))
    IRRewriter(op).replaceOpWithNewOp<linalg::CopyOp>(op, op.getSource(),
                                                      op.getDest());
}

void rota::prepareDestinations(Operation *root) {
  root->walk(relaxToCopy);
  root->walk(keepUnwrittenElements);
  root->walk(keepUnwrittenLanes);
}
