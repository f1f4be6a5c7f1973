//===- CollectiveModels.cpp - A collective's buffers and bounds -----------===//
//
// On buffers, a collective is an allocation for each result and a forall mapped
// to `#rota.peers` that fills them. Taken at face value, that has each worker
// fill a copy of its own, which is right on any target. Sharing the buffers and
// the work is left to the lowering for a GPU.
//
//===----------------------------------------------------------------------===//

#include "CollectiveModels.h"

#include "rota/Dialect/CollectiveOps.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace rota;
using namespace mlir::bufferization;

bool rota::isUndefined(Value tensor) {
  Operation *source = tensor.getDefiningOp();
  if (isa_and_present<tensor::CastOp, tensor::CollapseShapeOp,
                      tensor::ExpandShapeOp, tensor::ExtractSliceOp>(source))
    return isUndefined(source->getOperand(0));
  if (auto allocation = dyn_cast_if_present<AllocTensorOp>(source))
    return !allocation.getCopy();
  return isa_and_present<tensor::EmptyOp>(source);
}

/// Whether `tensor` wraps an allocation that nothing else can have written.
static bool wrapsUntouchedBuffer(Value tensor) {
  auto wrapper = tensor.getDefiningOp<ToTensorOp>();
  return wrapper && tensor.hasOneUse() && wrapper.getBuffer().hasOneUse() &&
         wrapper.getBuffer().getDefiningOp<memref::AllocOp>();
}

static scf::ForallOp createPeerLoop(OpBuilder &builder, Location loc,
                                    ArrayRef<OpFoldResult> counts) {
  SmallVector<Attribute> mapping(counts.size(),
                                 PeersAttr::get(builder.getContext()));
  return scf::ForallOp::create(builder, loc, counts, ValueRange(),
                               builder.getArrayAttr(mapping));
}

static void copyTogether(OpBuilder &builder, Location loc, Value from,
                         Value to) {
  SmallVector<OpFoldResult> counts = memref::getMixedSizes(builder, loc, to);
  size_t rank = counts.size();
  if (rank == 0)
    counts.push_back(builder.getIndexAttr(1));
  scf::ForallOp loop = createPeerLoop(builder, loc, counts);

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  ValueRange indices = loop.getBody()->getArguments().take_front(rank);
  Value element = memref::LoadOp::create(builder, loc, from, indices);
  memref::StoreOp::create(builder, loc, element, to, indices);
}

static FailureOr<Value> createResultBuffer(RewriterBase &rewriter,
                                           CollectiveOp op, Value result,
                                           const BufferizationOptions &options,
                                           const BufferizationState &state) {
  Value init = op.getTiedInit(result);
  bool needsCopy = !wrapsUntouchedBuffer(init);
  FailureOr<Value> source = getBuffer(rewriter, init, options, state);
  FailureOr<BufferLikeType> type = getBufferType(result, options, state);
  if (failed(source) || failed(type))
    return failure();
  SmallVector<Value> sizes;
  for (auto [dim, size] : llvm::enumerate(cast<MemRefType>(*type).getShape()))
    if (ShapedType::isDynamic(size))
      sizes.push_back(
          rewriter.createOrFold<memref::DimOp>(op.getLoc(), *source, dim));
  FailureOr<Value> buffer = options.createAlloc(rewriter, op.getLoc(),
                                                cast<MemRefType>(*type), sizes);
  if (succeeded(buffer) && needsCopy)
    copyTogether(rewriter, op.getLoc(), *source, *buffer);
  return buffer;
}

namespace {
struct CollectiveBufferization
    : BufferizableOpInterface::ExternalModel<CollectiveBufferization,
                                             CollectiveOp> {
  bool bufferizesToAllocation(Operation *, Value value) const {
    return isa<OpResult>(value);
  }
  bool bufferizesToMemoryRead(Operation *, OpOperand &init,
                              const AnalysisState &) const {
    return !isUndefined(init.get());
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &,
                               const AnalysisState &) const {
    return false;
  }
  AliasingValueList getAliasingValues(Operation *, OpOperand &,
                                      const AnalysisState &) const {
    return {};
  }
  /// Other workers may still be reading a result.
  bool isWritable(Operation *, Value value, const AnalysisState &) const {
    return isa<BlockArgument>(value);
  }
  bool isRepetitiveRegion(Operation *, unsigned) const { return true; }
  bool isParallelRegion(Operation *, unsigned) const { return true; }

  FailureOr<BufferLikeType> getBufferType(Operation *op, Value value,
                                          const BufferizationOptions &options,
                                          const BufferizationState &,
                                          SmallVector<Value> &) const {
    auto type = cast<TensorType>(value.getType());
    std::optional<Attribute> space = options.defaultMemorySpaceFn(type);
    if (!space)
      return op->emitOpError("needs a default memory space for its buffers");
    return cast<BufferLikeType>(
        getMemRefTypeWithStaticIdentityLayout(type, *space));
  }

  /// An init is a buffer by the time that the op bufferizes. An undefined one
  /// is given an allocation to itself, so that it can still be told then.
  LogicalResult resolveConflicts(Operation *op, RewriterBase &rewriter,
                                 const AnalysisState &analysis,
                                 const BufferizationState &state) const {
    for (OpOperand &init : cast<CollectiveOp>(op).getOutputsMutable()) {
      if (!isUndefined(init.get()))
        continue;
      rewriter.setInsertionPoint(op);
      Value own = AllocTensorOp::create(
          rewriter, op->getLoc(), cast<RankedTensorType>(init.get().getType()),
          tensor::createDynamicDimValues(rewriter, op->getLoc(), init.get()));
      rewriter.modifyOpInPlace(op, [&] { init.set(own); });
    }
    return success();
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    auto collective = cast<CollectiveOp>(op);
    SmallVector<Value> buffers;
    for (Value result : collective.getResults()) {
      FailureOr<Value> buffer =
          createResultBuffer(rewriter, collective, result, options, state);
      if (failed(buffer))
        return failure();
      buffers.push_back(*buffer);
    }

    scf::ForallOp loop =
        createPeerLoop(rewriter, op->getLoc(), collective.getMixedCounts());
    loop->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    rewriter.setInsertionPoint(loop.getTerminator());
    SmallVector<Value> arguments = loop.getInductionVars();
    for (auto [type, buffer] : llvm::zip_equal(op->getResultTypes(), buffers))
      arguments.push_back(
          ToTensorOp::create(rewriter, op->getLoc(), type, buffer));
    // The inserts have already become copies in the body.
    rewriter.eraseOp(collective.getTerminator());
    rewriter.inlineBlockBefore(collective.getBody(), loop.getTerminator(),
                               arguments);
    replaceOpWithBufferizedValues(rewriter, op, buffers);
    return success();
  }
};

struct CollectiveBounds
    : ValueBoundsOpInterface::ExternalModel<CollectiveBounds, CollectiveOp> {
  void populateBoundsForIndexValue(Operation *op, Value value,
                                   ValueBoundsConstraintSet &bounds) const {
    unsigned dim = cast<BlockArgument>(value).getArgNumber();
    bounds.bound(value) >= 0;
    bounds.bound(value) < cast<CollectiveOp>(op).getMixedCounts()[dim];
  }

  void populateBoundsForShapedValueDim(Operation *op, Value value, int64_t dim,
                                       ValueBoundsConstraintSet &bounds) const {
    bounds.bound(value)[dim] ==
        bounds.getExpr(cast<CollectiveOp>(op).getTiedInit(value), dim);
  }
};
} // namespace

void rota::attachCollectiveModels(MLIRContext &context) {
  CollectiveOp::attachInterface<CollectiveBufferization, CollectiveBounds>(
      context);
}
