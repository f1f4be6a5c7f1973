//===- AmbiguousSlices.cpp - Which unit dimension is dropped? -------------===//

#include "AmbiguousSlices.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

static bool isAmbiguous(OffsetSizeAndStrideOpInterface slice,
                        RankedTensorType part) {
  return std::cmp_less(part.getRank(), slice.getStaticSizes().size()) &&
         llvm::is_contained(part.getShape(), 1) && !slice.hasUnitStride();
}

static void splitExtract(tensor::ExtractSliceOp slice) {
  RankedTensorType type = slice.getType();
  if (!isAmbiguous(slice, type))
    return;
  slice.getResult().setType(type.clone(slice.getStaticSizes()));
  OpBuilder builder(slice->getNextNode());
  auto uses = llvm::to_vector(llvm::make_pointer_range(slice->getUses()));
  Value reduced = tensor::createCanonicalRankReducingExtractSliceOp(
      builder, slice.getLoc(), slice, type);
  for (OpOperand *use : uses)
    use->set(reduced);
}

template <typename InsertOp>
static void splitInsert(InsertOp insert, Operation *place) {
  RankedTensorType type = insert.getSourceType();
  if (!isAmbiguous(insert, type))
    return;
  OpBuilder builder(place);
  Value full = tensor::EmptyOp::create(builder, insert.getLoc(),
                                       type.clone(insert.getStaticSizes()),
                                       insert.getSizes());
  insert.getSourceMutable().set(
      tensor::createCanonicalRankReducingInsertSliceOp(
          builder, insert.getLoc(), insert.getSource(), full));
}

void rota::splitAmbiguousSlices(Operation *root) {
  root->walk(splitExtract);
  root->walk([](tensor::InsertSliceOp op) { splitInsert(op, op); });
  root->walk([](tensor::ParallelInsertSliceOp op) {
    splitInsert(op, op->getParentOp());
  });
}
