//===- VectorAccesses.cpp - Accesses that stock MLIR misses ---------------===//

#include "VectorAccesses.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

/// Turns a load or store of rank above 1 into a transfer, which unrolls.
template <typename OpTy>
static LogicalResult accessByTransfer(OpTy op, PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  if (type.getRank() < 2 ||
      isa<VectorType>(op.getMemRefType().getElementType()))
    return failure();
  Location loc = op.getLoc();
  SmallVector<bool> inBounds(type.getRank(), true);
  Value mask;
  if constexpr (requires { op.getMask(); })
    mask = op.getMask();
  auto applyMask = [&](auto transfer) {
    if (mask)
      transfer.getMaskMutable().assign(mask);
    return transfer;
  };

  if constexpr (requires { op.getValueToStore(); }) {
    applyMask(vector::TransferWriteOp::create(
        rewriter, loc, op.getValueToStore(), op.getBase(), op.getIndices(),
        inBounds));
    rewriter.eraseOp(op);
  } else {
    Value loaded = applyMask(vector::TransferReadOp::create(
        rewriter, loc, type, op.getBase(), op.getIndices(),
        /*padding=*/std::nullopt, inBounds));
    if constexpr (requires { op.getPassThru(); })
      loaded = arith::SelectOp::create(rewriter, loc, mask, loaded,
                                       op.getPassThru());
    rewriter.replaceOp(op, loaded);
  }
  return success();
}

/// Returns the indices of the element that lies `distance` elements, in
/// row-major order, after the one at `start`.
static SmallVector<Value> advance(OpBuilder &builder, Location loc,
                                  Value buffer, ValueRange start,
                                  Value distance) {
  SmallVector<OpFoldResult> sizes = memref::getMixedSizes(builder, loc, buffer);
  Value position = arith::AddIOp::create(
      builder, loc,
      affine::AffineLinearizeIndexOp::create(builder, loc, start, sizes),
      getValueOrCreateCastToIndexLike(builder, loc, builder.getIndexType(),
                                      distance));
  return affine::AffineDelinearizeIndexOp::create(builder, loc, position, sizes)
      .getResults();
}

/// Builds a conditional for each lane of a gather or a scatter, and has
/// `buildLane` fill it in, given the lane and its indices in the buffer.
template <typename OpTy>
static void forEachLane(
    OpBuilder &builder, OpTy op, TypeRange results,
    function_ref<void(scf::IfOp, ArrayRef<int64_t>, ValueRange)> buildLane) {
  Location loc = op.getLoc();
  ArrayRef<int64_t> shape = op.getVectorType().getShape();
  for (SmallVector<int64_t> lane :
       StaticTileOffsetRange(shape, SmallVector<int64_t>(shape.size(), 1))) {
    Value isActive =
        vector::ExtractOp::create(builder, loc, op.getMask(), lane);
    auto branch = scf::IfOp::create(builder, loc, results, isActive,
                                    /*withElseRegion=*/!results.empty());
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(branch.thenBlock());
    Value distance =
        vector::ExtractOp::create(builder, loc, op.getIndices(), lane);
    buildLane(branch, lane,
              advance(builder, loc, op.getBase(), op.getOffsets(), distance));
  }
}

/// LLVM's gather counts distances in memory, which is right only in a dense
/// buffer.
static LogicalResult scalarizeGather(vector::GatherOp op,
                                     PatternRewriter &rewriter) {
  auto type = dyn_cast<MemRefType>(op.getBase().getType());
  if (!type || type.areTrailingDimsContiguous(type.getRank()) ||
      isa<vector::MaskOp>(op->getParentOp()))
    return failure();
  Location loc = op.getLoc();
  SmallVector<Value> elements;
  forEachLane(
      rewriter, op, type.getElementType(),
      [&](scf::IfOp branch, ArrayRef<int64_t> lane, ValueRange indices) {
        Value loaded =
            memref::LoadOp::create(rewriter, loc, op.getBase(), indices);
        scf::YieldOp::create(rewriter, loc, loaded);
        rewriter.setInsertionPointToStart(branch.elseBlock());
        Value kept =
            vector::ExtractOp::create(rewriter, loc, op.getPassThru(), lane);
        scf::YieldOp::create(rewriter, loc, kept);
        elements.push_back(branch.getResult(0));
      });
  rewriter.replaceOpWithNewOp<vector::FromElementsOp>(op, op.getType(),
                                                      elements);
  return success();
}

static LogicalResult scalarizeScatter(vector::ScatterOp op,
                                      PatternRewriter &rewriter) {
  auto type = dyn_cast<MemRefType>(op.getBase().getType());
  if (!type || (type.areTrailingDimsContiguous(type.getRank()) &&
                op.getVectorType().getRank() == 1))
    return failure();
  Location loc = op.getLoc();
  forEachLane(rewriter, op, {},
              [&](scf::IfOp, ArrayRef<int64_t> lane, ValueRange indices) {
                Value element = vector::ExtractOp::create(
                    rewriter, loc, op.getValueToStore(), lane);
                memref::StoreOp::create(rewriter, loc, element, op.getBase(),
                                        indices);
              });
  rewriter.eraseOp(op);
  return success();
}

template <typename OpTy>
static LogicalResult bypassTypeCast(OpTy op, PatternRewriter &rewriter) {
  auto view = op.getMemref().template getDefiningOp<vector::TypeCastOp>();
  if (!view || isa<VectorType>(view.getMemRefType().getElementType()))
    return failure();
  SmallVector<Value> indices = op.getIndices();
  indices.resize(view.getMemRefType().getRank(),
                 arith::ConstantIndexOp::create(rewriter, op.getLoc(), 0));
  if constexpr (std::is_same_v<OpTy, memref::StoreOp>)
    rewriter.replaceOpWithNewOp<vector::StoreOp>(op, op.getValueToStore(),
                                                 view.getMemref(), indices);
  else
    rewriter.replaceOpWithNewOp<vector::LoadOp>(
        op, cast<VectorType>(op.getType()), view.getMemref(), indices);
  return success();
}

void rota::populateTypeCastPatterns(RewritePatternSet &patterns) {
  patterns.add(bypassTypeCast<memref::LoadOp>);
  patterns.add(bypassTypeCast<memref::StoreOp>);
}

void rota::populateVectorAccessPatterns(RewritePatternSet &patterns) {
  using namespace vector;
  patterns.add(accessByTransfer<LoadOp>).add(accessByTransfer<MaskedLoadOp>);
  patterns.add(accessByTransfer<StoreOp>).add(accessByTransfer<MaskedStoreOp>);
  patterns.add(scalarizeGather).add(scalarizeScatter);
}
