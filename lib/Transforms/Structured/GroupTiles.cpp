//===- GroupTiles.cpp - One tile of a group -------------------------------===//

#include "rota/Transforms/Structured/Group.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

static bool usesAny(AffineExpr index, ArrayRef<unsigned> loops) {
  return llvm::any_of(
      loops, [&](unsigned loop) { return index.isFunctionOfDim(loop); });
}

/// The offset and the size of the tile along a dimension that `index` indexes.
static std::pair<OpFoldResult, OpFoldResult>
locateAlong(OpBuilder &builder, Operation *op, AffineExpr index,
            ArrayRef<unsigned> loops, const AxisTile &tile) {
  if (auto loop = dyn_cast<AffineDimExpr>(index)) {
    size_t axis = llvm::find(loops, loop.getPosition()) - loops.begin();
    return {tile.offsets[axis], tile.sizes[axis]};
  }
  unsigned rank = getLoopSizes(op).size();
  SmallVector<OpFoldResult> offsets(rank, builder.getIndexAttr(0));
  SmallVector<OpFoldResult> sizes = offsets;
  SmallVector<AffineExpr> lastPoint;
  for (unsigned loop : llvm::seq(rank)) {
    lastPoint.push_back(builder.getAffineDimExpr(loop) - 1);
    if (index.isFunctionOfDim(loop) && !llvm::is_contained(loops, loop))
      sizes[loop] = buildLoopExtent(builder, op, loop);
  }
  for (auto [axis, loop] : llvm::enumerate(loops)) {
    offsets[loop] = tile.offsets[axis];
    sizes[loop] = tile.sizes[axis];
  }
  // The tile keeps the map, and so adds a constant term itself.
  AffineExpr constant = index.replaceDims(
      SmallVector<AffineExpr>(rank, builder.getAffineConstantExpr(0)));
  auto apply = [&](AffineExpr expression, ArrayRef<OpFoldResult> values) {
    return affine::makeComposedFoldedAffineApply(
        builder, op->getLoc(), AffineMap::get(rank, 0, expression), values);
  };
  return {apply(index - constant, offsets),
          apply(index.replaceDims(lastPoint) + 1, sizes)};
}

Slice rota::locateTile(OpBuilder &builder, OpOperand &operand,
                       ArrayRef<unsigned> loops, const AxisTile &tile) {
  Operation *op = operand.getOwner();
  AffineMap map = getIndexingMap(operand);
  Slice slice;
  for (auto [dimension, index] : llvm::enumerate(map.getResults())) {
    auto [offset, size] =
        usesAny(index, loops) && index.getKind() != AffineExprKind::Mod
            ? locateAlong(builder, op, index, loops, tile)
            : std::pair<OpFoldResult, OpFoldResult>(
                  builder.getIndexAttr(0),
                  buildExtent(builder, op->getLoc(), operand.get(), dimension));
    slice.offsets.push_back(offset);
    slice.sizes.push_back(size);
    slice.strides.push_back(builder.getIndexAttr(1));
  }
  return slice;
}

static bool differsByTile(OpOperand &operand, ArrayRef<unsigned> loops) {
  AffineMap map = getIndexingMap(operand);
  return llvm::all_of(loops,
                      [&](unsigned loop) { return map.isFunctionOfDim(loop); });
}

linalg::FillOp rota::getRepeatedFill(OpOperand &operand,
                                     ArrayRef<unsigned> loops) {
  return differsByTile(operand, loops)
             ? operand.get().getDefiningOp<linalg::FillOp>()
             : nullptr;
}

/// Whether the op computes `operand`'s tile without its old elements.
static bool isOverwritten(OpOperand &operand) {
  Operation *op = operand.getOwner();
  if (!cast<DestinationStyleOpInterface>(op).isDpsInit(&operand))
    return false;
  return isa<linalg::SoftmaxOp>(op) ||
         (isPointwise(op) &&
          !cast<LinalgOp>(op).payloadUsesValueFromOperand(&operand));
}

Value rota::sliceOperand(OpBuilder &builder, OpOperand &operand,
                         ArrayRef<unsigned> loops, const AxisTile &tile,
                         Value source) {
  Value whole = operand.get();
  if (!isa<TensorType>(whole.getType()))
    return whole;
  Location loc = operand.getOwner()->getLoc();
  Slice slice = locateTile(builder, operand, loops, tile);
  linalg::FillOp fill = getRepeatedFill(operand, loops);
  Value part;
  if (!source && (fill || isOverwritten(operand) ||
                  whole.getDefiningOp<tensor::EmptyOp>()))
    part = tensor::EmptyOp::create(builder, loc, slice.sizes,
                                   getElementTypeOrSelf(whole));
  else
    part = builder.createOrFold<tensor::ExtractSliceOp>(
        loc, source ? source : whole, slice.offsets, slice.sizes,
        slice.strides);
  if (!fill || isOverwritten(operand))
    return part;
  return linalg::FillOp::create(builder, fill.getLoc(), fill.value(), part)
      .getResult(0);
}

IRMapping rota::buildTiles(OpBuilder &builder, const Group &group,
                           const AxisTile &tile,
                           const DenseMap<OpOperand *, Value> &sources) {
  IRMapping tiles;
  for (const auto &[op, loops] : group) {
    SmallVector<Value> operands;
    for (OpOperand &operand : op->getOpOperands()) {
      Value computed = tiles.lookupOrNull(operand.get());
      operands.push_back(computed ? computed
                                  : sliceOperand(builder, operand, loops, tile,
                                                 sources.lookup(&operand)));
    }
    TypeRange types = ValueRange(operands).take_back(op->getNumResults());
    Operation *copy = clone(builder, op, types, operands);
    if (auto structured = dyn_cast<LinalgOp>(copy)) {
      SmallVector<OpFoldResult> offsets(structured.getNumLoops());
      for (auto [loop, offset] : llvm::zip_equal(loops, tile.offsets))
        offsets[loop] = offset;
      linalg::offsetIndices(builder, structured, offsets);
    }
    tiles.map(op, copy);
    tiles.map(op->getResults(), copy->getResults());
  }
  return tiles;
}

void rota::eraseGroup(RewriterBase &rewriter, ArrayRef<Operation *> members) {
  SetVector<Operation *> fills;
  for (Operation *op : llvm::reverse(members)) {
    for (Value operand : op->getOperands())
      if (auto fill = operand.getDefiningOp<linalg::FillOp>())
        fills.insert(fill);
    forwardSizes(rewriter, op);
    fills.remove(op);
    rewriter.eraseOp(op);
  }
  for (Operation *fill : fills) {
    forwardSizes(rewriter, fill);
    if (fill->use_empty())
      rewriter.eraseOp(fill);
  }
}
