//===- TileBuilder.cpp - Ops that cut and place tiles ---------------------===//

#include "Tiles.h"

#include "rota/Transforms/DroppedDims.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

RankedTensorType rota::getTileType(Value tensor, const Box &box,
                                   const llvm::SmallBitVector &droppedDims) {
  SmallVector<int64_t> shape;
  for (auto [dim, span] : llvm::enumerate(box))
    if (droppedDims.empty() || !droppedDims.test(dim))
      shape.push_back(span.size.getConstant().value_or(ShapedType::kDynamic));
  return cast<RankedTensorType>(tensor.getType()).clone(shape);
}

TileBuilder::SliceOperands TileBuilder::build(const Box &box) {
  SliceOperands operands;
  for (const Span &span : box) {
    operands.offsets.push_back(algebra.build(rewriter, loc, span.offset));
    operands.strides.push_back(algebra.build(rewriter, loc, span.stride));
    operands.sizes.push_back(algebra.buildSize(rewriter, loc, span.size));
  }
  return operands;
}

Value TileBuilder::createEmpty(ArrayRef<IndexExpr> sizes, Type elementType) {
  Box box = llvm::map_to_vector<0>(
      sizes, [](const IndexExpr &size) { return Span{0, size}; });
  return tensor::EmptyOp::create(rewriter, loc, build(box).sizes, elementType);
}

Value TileBuilder::createEmptyLike(Value tensor) {
  return createCast(
      createEmpty(algebra.readSizes(tensor), getElementTypeOrSelf(tensor)),
      tensor.getType());
}

Value TileBuilder::createCast(Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(rewriter, loc, type, tensor);
}

/// Whether `box` is all of `tensor`, by its type alone.
static bool isWhole(const Box &box, Value tensor) {
  return llvm::equal(
      box, cast<ShapedType>(tensor.getType()).getShape(),
      [](const Span &span, int64_t size) { return span == Span{0, size}; });
}

Value TileBuilder::createSlice(Value tensor, const Box &box,
                               const llvm::SmallBitVector &droppedDims) {
  if (droppedDims.none() && isWhole(box, tensor))
    return tensor;
  RankedTensorType type = getTileType(tensor, box, droppedDims);
  // An empty slice may lie where the verifier allows none.
  if (isUndefined(tensor) || llvm::is_contained(type.getShape(), 0)) {
    SmallVector<OpFoldResult> sizes = build(box).sizes;
    return tensor::EmptyOp::create(rewriter, loc, type,
                                   decomposeMixedValues(sizes).second);
  }
  auto [offsets, sizes, strides] = build(box);
  return tensor::ExtractSliceOp::create(rewriter, loc, type, tensor, offsets,
                                        sizes, strides);
}

Value TileBuilder::createInsert(const Tile &tile, Value tensor) {
  if (llvm::is_contained(getSizes(tile.box), 0))
    return tensor;
  Value source =
      createCast(tile.value, getTileType(tensor, tile.box, tile.droppedDims));
  if (source.getType() == tensor.getType() && isWhole(tile.box, tensor))
    return source;
  auto [offsets, sizes, strides] = build(tile.box);
  return tensor::InsertSliceOp::create(rewriter, loc, source, tensor, offsets,
                                       sizes, strides);
}

Value TileBuilder::createExpand(Value tensor,
                                ArrayRef<ReassociationIndices> groups,
                                const Box &box) {
  RankedTensorType type = getTileType(tensor, box);
  tensor = createCast(
      tensor, tensor::CollapseShapeOp::inferCollapsedType(type, groups));
  return tensor::ExpandShapeOp::create(rewriter, loc, type, tensor, groups,
                                       build(box).sizes);
}

Value TileBuilder::createInductionVar(const IndexExpr &lower,
                                      const IndexExpr &counter,
                                      const IndexExpr &step) {
  auto value = [&](const IndexExpr &expr) {
    return algebra.buildValue(rewriter, loc, expr);
  };
  if (step.getConstant() || counter == 0)
    return value(lower + algebra.multiply(counter, step));
  // In an affine map, upstream would fold `i * s floordiv s floordiv s` to 1.
  Value iteration = value(counter);
  Value offset = arith::MulIOp::create(rewriter, loc, iteration, value(step));
  return rewriter.createOrFold<arith::AddIOp>(loc, offset, value(lower));
}

Tile TileBuilder::clip(const Tile &tile, const Box &window) {
  if (contains(algebra, window, tile.box))
    return {tile.value, getRelativeBox(window, tile.box), tile.droppedDims};
  auto [inTile, inWindow] = rota::clip(algebra, tile.box, window);
  return {createSlice(getFullRank(tile), inTile), inWindow};
}

void TileBuilder::addWrite(scf::ForallOp loop, unsigned number,
                           const Tile &tile) {
  if (llvm::is_contained(getSizes(tile.box), 0))
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop.getTerminator());
  Value dest = loop.getRegionOutArgs()[number];
  Value source =
      createCast(tile.value, getTileType(dest, tile.box, tile.droppedDims));
  auto [offsets, sizes, strides] = build(tile.box);
  rewriter.setInsertionPointToEnd(loop.getTerminator().getBody());
  tensor::ParallelInsertSliceOp::create(rewriter, loc, source, dest, offsets,
                                        sizes, strides);
}

Value TileBuilder::getFullRank(const Tile &tile) {
  if (tile.droppedDims.none())
    return createCast(tile.value, getTileType(tile.value, tile.box));
  return createExpand(tile.value, groupDroppedDims(tile.droppedDims), tile.box);
}

Value TileBuilder::dropDims(Value tensor,
                            const llvm::SmallBitVector &droppedDims) {
  if (droppedDims.none())
    return tensor;
  return tensor::CollapseShapeOp::create(rewriter, loc, tensor,
                                         groupDroppedDims(droppedDims));
}

void TileBuilder::redirect(const Read &read, const Tile &tile) {
  Operation *reader = read.use->getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(reader);
  if (isa<tensor::ParallelInsertSliceOp>(reader))
    rewriter.setInsertionPoint(reader->getParentOp());
  else if (auto mask = dyn_cast<vector::MaskOp>(reader->getParentOp()))
    rewriter.setInsertionPoint(mask);
  Box relative = getRelativeBox(tile.box, read.box);

  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(reader)) {
    Value part = tile.value;
    if (read.box != tile.box ||
        getTileType(part, read.box, slice.getDroppedDims()) !=
            getTileType(part, tile.box, tile.droppedDims))
      part = createSlice(getFullRank(tile), relative, slice.getDroppedDims());
    rewriter.replaceAllUsesWith(slice, createCast(part, slice.getType()));
    return rewriter.eraseOp(slice);
  }

  Value source = getFullRank(tile);
  auto shift = [&](auto op) {
    SmallVector<Value> indices = op.getIndices();
    for (auto [index, span, moved] :
         llvm::zip_equal(indices, read.box, relative))
      if (span.offset != moved.offset)
        index = algebra.buildValue(rewriter, loc, moved.offset);
    op.getIndicesMutable().assign(indices);
  };
  rewriter.modifyOpInPlace(reader, [&] {
    TypeSwitch<Operation *>(reader)
        .Case<tensor::ExtractOp, vector::TransferReadOp>(shift)
        .Default([&](Operation *) {
          source = createCast(source, read.use->get().getType());
        });
    read.use->set(source);
  });
}
