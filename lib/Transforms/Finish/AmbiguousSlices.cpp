//===- AmbiguousSlices.cpp - Which unit dimension is dropped? -------------===//

#include "rota/Transforms/Finish/AmbiguousSlices.h"

#include "rota/Transforms/DroppedDims.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

template <typename SliceOp>
static bool isAmbiguous(SliceOp slice, RankedTensorType part,
                        bool sizesMayFold) {
  // Upstream guesses that the first unit dimensions go. That is wrong where a
  // wider one lies between one that stays and a later one that goes.
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  bool keptUnit = false, keptWider = false;
  for (auto [dim, size] : llvm::enumerate(slice.getStaticSizes())) {
    if (dropped.test(dim) && keptWider)
      return true;
    keptWider |= size != 1 && keptUnit;
    keptUnit |= (size == 1 && !dropped.test(dim)) ||
                (sizesMayFold && ShapedType::isDynamic(size));
  }
  return dropped.any() && llvm::is_contained(part.getShape(), 1) &&
         !slice.hasUnitStride();
}

static void splitExtract(tensor::ExtractSliceOp slice, bool sizesMayFold) {
  RankedTensorType type = slice.getType();
  if (!isAmbiguous(slice, type, sizesMayFold))
    return;
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  slice.getResult().setType(type.clone(slice.getStaticSizes()));
  OpBuilder builder(slice->getNextNode());
  auto uses = llvm::to_vector(llvm::make_pointer_range(slice->getUses()));
  Value reduced = tensor::CollapseShapeOp::create(
      builder, slice.getLoc(), type, slice, groupDroppedDims(dropped));

  for (OpOperand *use : uses)
    use->set(reduced);
}

template <typename InsertOp>
static void splitInsert(InsertOp insert, Operation *place, bool sizesMayFold) {
  RankedTensorType type = insert.getSourceType();
  if (!isAmbiguous(insert, type, sizesMayFold))
    return;
  OpBuilder builder(place);
  Location loc = insert.getLoc();
  RankedTensorType fullType = type.clone(insert.getStaticSizes());
  Value full = tensor::ExpandShapeOp::create(
      builder, loc, fullType, insert.getSource(),
      groupDroppedDims(insert.getDroppedDims()), insert.getMixedSizes());

  insert.getSourceMutable().set(full);
}

void rota::splitAmbiguousSlices(Operation *root, bool sizesMayFold) {
  root->walk(
      [&](tensor::ExtractSliceOp op) { splitExtract(op, sizesMayFold); });
  root->walk(
      [&](tensor::InsertSliceOp op) { splitInsert(op, op, sizesMayFold); });
  root->walk([&](tensor::ParallelInsertSliceOp op) {
    splitInsert(op, op->getParentOp(), sizesMayFold);
  });
}
