//===- DecomposeTensorOps.cpp - Ops with no buffer or loop form -----------===//

#include "ElementMoves.h"
#include "VectorMasks.h"
#include "Winograd.h"
#include "rota/Transforms/Finish/Bufferize.h"
#include "rota/Transforms/Finish/Globals.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace rota {
#define GEN_PASS_DEF_DECOMPOSETENSOROPSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Below this, reading a splat constant costs less than filling a buffer.
static constexpr int64_t kMinFillElements = 1024;

/// Replaces a softmax on buffers, which stock MLIR cannot decompose, with one
/// on tensors.
static linalg::SoftmaxOp moveToTensors(RewriterBase &rewriter,
                                       linalg::SoftmaxOp op) {
  Location loc = op.getLoc();
  ShapedType type = op.getInputOperandType();
  Value input = bufferization::ToTensorOp::create(
      rewriter, loc,
      RankedTensorType::get(type.getShape(), type.getElementType()),
      op.getInput(), /*restrict=*/true);
  Value dest = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, input),
      type.getElementType());
  auto softmax = linalg::SoftmaxOp::create(rewriter, loc, dest.getType(), input,
                                           dest, op.getDimension());
  bufferization::MaterializeInDestinationOp::create(
      rewriter, loc, softmax->getResult(0), op.getOutput())
      .setWritable(true);
  rewriter.eraseOp(op);
  return softmax;
}

static LogicalResult decomposeSoftmax(linalg::SoftmaxOp op,
                                      PatternRewriter &rewriter) {
  if (op.hasPureBufferSemantics())
    op = moveToTensors(rewriter, op);
  // The stock decomposition gives its result the type of the input.
  Type type = op.getOutput().getType();
  op.getOutputMutable().assign(rewriter.createOrFold<tensor::CastOp>(
      op.getLoc(), op.getInput().getType(), op.getOutput()));
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  rewriter.replaceOp(op, rewriter.createOrFold<tensor::CastOp>(
                             op.getLoc(), type, results->front()));
  return success();
}

static bool hasNoElements(Value tensor) {
  return llvm::is_contained(cast<ShapedType>(tensor.getType()).getShape(), 0);
}

static LogicalResult replaceWithEmpty(RewriterBase &rewriter, Operation *op) {
  ReifiedRankedShapedTypeDims sizes;
  if (failed(reifyResultShapes(rewriter, op, sizes)))
    return failure();
  auto type = cast<ShapedType>(op->getResult(0).getType());
  Value empty = tensor::EmptyOp::create(rewriter, op->getLoc(), sizes[0],
                                        type.getElementType());
  rewriter.replaceOpWithNewOp<tensor::CastOp>(op, type, empty);
  return success();
}

/// On buffers, stock folding takes `? x 0` for 0, which the verifier does not.
static LogicalResult dropEmptyCollapse(tensor::CollapseShapeOp op,
                                       PatternRewriter &rewriter) {
  return hasNoElements(op.getSrc()) ? replaceWithEmpty(rewriter, op)
                                    : failure();
}

static LogicalResult decomposeConcat(tensor::ConcatOp op,
                                     PatternRewriter &rewriter) {
  // The stock decomposition would insert an empty input out of bounds.
  auto inputs =
      llvm::filter_to_vector(op.getInputs(), std::not_fn(hasNoElements));
  auto isEmptyAcross = [&](Value input) {
    return hasNoElements(input) &&
           cast<ShapedType>(input.getType()).getDimSize(op.getDim()) != 0;
  };
  if (inputs.empty() || llvm::any_of(op.getInputs(), isEmptyAcross))
    return replaceWithEmpty(rewriter, op);
  op.getInputsMutable().assign(inputs);
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  rewriter.replaceOp(op, *results);
  return success();
}

static LogicalResult decomposeSplat(arith::ConstantOp op,
                                    PatternRewriter &rewriter) {
  auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
  if (!splat || !isa<TensorType>(op.getType()) ||
      splat.getNumElements() < kMinFillElements ||
      !(splat.getElementType().isSignlessIntOrIndexOrFloat()))
    return failure();
  Value element = arith::ConstantOp::create(rewriter, op.getLoc(),
                                            splat.getSplatValue<TypedAttr>());
  Value dest = tensor::EmptyOp::create(rewriter, op.getLoc(), op.getType(),
                                       /*dynamicSizes=*/ValueRange());
  rewriter.replaceOpWithNewOp<linalg::FillOp>(op, element, dest);
  return success();
}

static LogicalResult decomposePoison(ub::PoisonOp op,
                                     PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type || !type.hasStaticShape())
    return failure();
  rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, type,
                                               /*dynamicSizes=*/ValueRange());
  return success();
}

/// Where the result has no rank, stock lowering reads any shape as indices.
static LogicalResult castShapeToIndices(tensor::ReshapeOp op,
                                        PatternRewriter &rewriter) {
  TypedValue<RankedTensorType> shape = op.getShape();
  if (op.getResultType().hasRank() ||
      shape.getType().getElementType().isIndex())
    return failure();
  Type index = rewriter.getIndexType();
  Value indices = tensor::GenerateOp::create(
      rewriter, op.getLoc(), shape.getType().clone(index),
      tensor::createDynamicDimValues(rewriter, op.getLoc(), shape),
      [&](OpBuilder &body, Location loc, ValueRange position) {
        Value size = tensor::ExtractOp::create(body, loc, shape, position);
        tensor::YieldOp::create(
            body, loc, arith::IndexCastOp::create(body, loc, index, size));
      });
  rewriter.modifyOpInPlace(op, [&] { op.getShapeMutable().assign(indices); });
  return success();
}

/// Stock bufferization would insert the empty source out of bounds.
static LogicalResult generateIfOnlyPadding(tensor::PadOp op,
                                           PatternRewriter &rewriter) {
  ReifiedRankedShapedTypeDims sizes;
  if (!hasNoElements(op.getSource()) ||
      failed(reifyResultShapes(rewriter, op, sizes)))
    return failure();
  SmallVector<Value> dynamicSizes;
  for (auto [dim, size] : llvm::enumerate(sizes.front()))
    if (op.getType().isDynamicDim(dim))
      dynamicSizes.push_back(
          getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), size));
  auto generate = tensor::GenerateOp::create(rewriter, op.getLoc(),
                                             op.getType(), dynamicSizes);
  rewriter.inlineRegionBefore(op.getRegion(), generate.getBody(),
                              generate.getBody().end());
  rewriter.replaceOp(op, generate);
  return success();
}

/// Turns a parallel loop that reduces tensors into serial loops.
static LogicalResult serializeReduction(scf::ParallelOp op,
                                        PatternRewriter &rewriter) {
  if (llvm::none_of(op.getResultTypes(), llvm::IsaPred<TensorType>))
    return failure();
  auto buildBody = [&](OpBuilder &builder, Location, ValueRange position,
                       ValueRange partials) {
    IRMapping mapping;
    auto cloneBlock = [&](Block &block, ValueRange arguments) {
      mapping.map(block.getArguments(), arguments);
      for (Operation &nested : block.without_terminator())
        builder.clone(nested, mapping);
      return llvm::map_to_vector(
          block.getTerminator()->getOperands(),
          [&](Value value) { return mapping.lookupOrDefault(value); });
    };
    scf::ValueVector combined;
    for (auto [combiner, partial, term] :
         llvm::zip_equal(op.getBody()->getTerminator()->getRegions(), partials,
                         cloneBlock(*op.getBody(), position)))
      combined.push_back(cloneBlock(combiner.front(), {partial, term}).front());
    return combined;
  };
  rewriter.replaceOp(op, scf::buildLoopNest(rewriter, op.getLoc(),
                                            op.getLowerBound(),
                                            op.getUpperBound(), op.getStep(),
                                            op.getInitVals(), buildBody)
                             .results);
  return success();
}

/// Affine control flow cannot carry tensors through bufferization. The ops in
/// it are valid only there, so all affine ops go together.
static void lowerAffineIfOnTensors(Operation *root) {
  WalkResult tensors = root->walk([](affine::AffineYieldOp yield) {
    return llvm::any_of(yield.getOperandTypes(), llvm::IsaPred<TensorType>)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (!tensors.wasInterrupted())
    return;
  RewritePatternSet patterns(root->getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  // Stock folders of transfers on tensors overlook masks.
  (void)applyPatternsGreedily(root, std::move(patterns),
                              GreedyRewriteConfig().enableFolding(false));
}

namespace {
struct DecomposeTensorOps
    : rota::impl::DecomposeTensorOpsPassBase<DecomposeTensorOps> {
  void runOnOperation() override {
    lowerAffineIfOnTensors(getOperation());
    tileDynamicWinogradOps(getOperation());
    RewritePatternSet patterns(&getContext());
    populateElementMovePatterns(patterns);
    populateFoldGlobalsPatterns(patterns);
    populateCopyGlobalsPatterns(patterns);
    patterns.add(dropEmptyCollapse).add(decomposeConcat).add(decomposeSoftmax);
    patterns.add(decomposePoison)
        .add(decomposeSplat)
        .add(generateIfOnlyPadding);
    patterns.add(castShapeToIndices).add(serializeReduction);
    linalg::populateDecomposeWinogradOpsPatterns(patterns);
    // Inside a `vector.mask`, a write cannot get the copy that it may need, and
    // a reduction is not safe from canonicalization.
    populateVectorMaskPatterns(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));

    llvm::handleAllErrors(
        checkBufferizable(getOperation()), [&](const Refusal &refusal) {
          emitError(refusal.place, "cannot lower this op: " + refusal.reason);
          signalPassFailure();
        });
  }
};
} // namespace
