//===- AmbiguousSlices.cpp - Which unit dimension is dropped? -------------===//

#include "rota/Transforms/Finish/AmbiguousSlices.h"

#include "rota/Transforms/DroppedDims.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

namespace {
/// The second op that drops the dimensions, if one is needed.
enum class Split : uint8_t { None, Slice, Reshape };
} // namespace

template <typename SliceOp>
static Split chooseSplit(SliceOp slice, RankedTensorType part,
                         bool sizesMayFold) {
  // Upstream guesses that the first unit dimensions go. That is wrong where a
  // wider one lies between one that stays and a later one that goes.
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  bool keptUnit = false, keptWider = false;
  for (auto [dim, size] : llvm::enumerate(slice.getStaticSizes())) {
    if (dropped.test(dim) && keptWider)
      return Split::Reshape;
    keptWider |= size != 1 && keptUnit;
    keptUnit |= (size == 1 && !dropped.test(dim)) ||
                (sizesMayFold && ShapedType::isDynamic(size));
  }
  return dropped.any() && llvm::is_contained(part.getShape(), 1) &&
                 !slice.hasUnitStride()
             ? Split::Slice
             : Split::None;
}

static void splitExtract(tensor::ExtractSliceOp slice, bool sizesMayFold) {
  RankedTensorType type = slice.getType();
  Split split = chooseSplit(slice, type, sizesMayFold);
  if (split == Split::None)
    return;
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  slice.getResult().setType(type.clone(slice.getStaticSizes()));
  OpBuilder builder(slice->getNextNode());
  auto uses = llvm::to_vector(llvm::make_pointer_range(slice->getUses()));
  Value reduced;
  if (split == Split::Reshape)
    reduced = tensor::CollapseShapeOp::create(builder, slice.getLoc(), type,
                                              slice, groupDroppedDims(dropped));
  else
    reduced = tensor::createCanonicalRankReducingExtractSliceOp(
        builder, slice.getLoc(), slice, type);
  for (OpOperand *use : uses)
    use->set(reduced);
}

template <typename InsertOp>
static void splitInsert(InsertOp insert, Operation *place, bool sizesMayFold) {
  RankedTensorType type = insert.getSourceType();
  Split split = chooseSplit(insert, type, sizesMayFold);
  if (split == Split::None)
    return;
  OpBuilder builder(place);
  Location loc = insert.getLoc();
  RankedTensorType fullType = type.clone(insert.getStaticSizes());
  Value full;
  if (split == Split::Reshape)
    full = tensor::ExpandShapeOp::create(
        builder, loc, fullType, insert.getSource(),
        groupDroppedDims(insert.getDroppedDims()), insert.getMixedSizes());
  else
    full = tensor::createCanonicalRankReducingInsertSliceOp(
        builder, loc, insert.getSource(),
        tensor::EmptyOp::create(builder, loc, fullType, insert.getSizes()));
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
