//===- Destinations.cpp - Destinations that bufferize badly ---------------===//

#include "Destinations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;
using namespace mlir::bufferization;

static Value createCopy(OpBuilder &builder, Value tensor) {
  return AllocTensorOp::create(builder, tensor.getLoc(),
                               cast<RankedTensorType>(tensor.getType()),
                               /*dynamicSizes=*/ValueRange(), /*copy=*/tensor);
}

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
  for (OpOperand &init : op.getDpsInitsMutable())
    if (isa<RankedTensorType>(init.get().getType()) &&
        !init.get().getDefiningOp<tensor::EmptyOp>() &&
        !op.payloadUsesValueFromOperand(&init) && !overwrites(op, init))
      init.set(createCopy(builder, init.get()));
}

/// Whether `tensor` is a whole output of a forall that may have several
/// iterations.
static bool isShared(Value tensor) {
  auto argument = dyn_cast<BlockArgument>(tensor);
  auto loop = dyn_cast_if_present<scf::ForallOp>(
      argument ? argument.getOwner()->getParentOp() : nullptr);
  return loop && !(loop.isNormalized() &&
                   llvm::all_of(loop.getMixedUpperBound(), isOneInteger));
}

/// One-Shot Bufferize lets an op overwrite all of a shared output, and with it
/// the slices that the other iterations insert.
static void protectSharedOutputs(linalg::LinalgOp op) {
  OpBuilder builder(op);
  for (OpOperand &init : op.getDpsInitsMutable())
    if (Value shared = init.get(); isShared(shared) &&
                                   !op.payloadUsesValueFromOperand(&init) &&
                                   overwrites(op, init))
      init.set(AllocTensorOp::create(
          builder, op.getLoc(), cast<RankedTensorType>(shared.getType()),
          tensor::createDynamicDimValues(builder, op.getLoc(), shared)));
}

/// One-Shot Bufferize takes a large enough write at the origin to fill its
/// destination, whatever its mask and its permutation. It does not see that 0 +
/// 0 is 0.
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

/// One-Shot Bufferize misses that one insertion at the end of a forall may
/// overwrite what a later one reads.
static void protectLaterSources(InParallelOpInterface op) {
  BufferizationOptions options;
  AnalysisState state(options);
  TraversalConfig matchesOnly;
  matchesOnly.alwaysIncludeLeaves = false;
  OpBuilder builder(op);
  DenseSet<Value> written;
  for (auto insert : op->getRegion(0).getOps<tensor::ParallelInsertSliceOp>()) {
    OpOperand &source = insert.getSourceMutable();
    auto isWritten = [&](Value value) { return written.contains(value); };
    if (!written.empty() &&
        !state.findValueInReverseUseDefChain(&source, isWritten, matchesOnly)
             .empty())
      source.set(createCopy(builder, source.get()));
    written.insert(insert.getDest());
  }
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
  root->walk(protectSharedOutputs);
  root->walk(keepUnwrittenLanes);
  root->walk(protectLaterSources);
}
