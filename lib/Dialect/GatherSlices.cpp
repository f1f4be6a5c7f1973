//===- GatherSlices.cpp - A part of a gather, on its own ------------------===//

#include "rota/Dialect/GatherSlices.h"

#include "RelayoutModels.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace rota;

GatherOp rota::gatherTile(OpBuilder &builder, GatherOp whole,
                          ArrayRef<OpFoldResult> origin, Value dest) {
  auto tile =
      GatherOp::create(builder, whole.getLoc(), whole.getInputs(), dest);
  buildShiftedRegion(builder, tile, whole, origin);
  return tile;
}

bool rota::isSelfContainedGather(Operation *op) {
  return isa_and_present<GatherOp>(op) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>) &&
         !llvm::is_contained(getChooseOp(op).getTargets(), Choice::kSkip);
}

GatherOp rota::findSlicedGather(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  while (isa_and_present<tensor::ExtractSliceOp, tensor::CastOp>(op))
    op = op->getOperand(0).getDefiningOp();
  return isSelfContainedGather(op) ? cast<GatherOp>(op) : nullptr;
}

/// Where the element at `position` of `slice` lies in the sliced tensor.
static SmallVector<Value> locateInSource(OpBuilder &builder,
                                         tensor::ExtractSliceOp slice,
                                         ArrayRef<Value> position) {
  Location loc = slice.getLoc();
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  SmallVector<Value> inSource =
      getValueOrCreateConstantIndexOp(builder, loc, slice.getMixedOffsets());
  for (auto [dim, stride] : llvm::enumerate(slice.getMixedStrides())) {
    if (dropped.test(dim))
      continue;
    Value distance = position.consume_front();
    if (!isOneInteger(stride))
      distance = arith::MulIOp::create(
          builder, loc, distance,
          getValueOrCreateConstantIndexOp(builder, loc, stride));
    inSource[dim] =
        builder.createOrFold<arith::AddIOp>(loc, distance, inSource[dim]);
  }
  return inSource;
}

GatherOp rota::gatherSlice(OpBuilder &builder, Value slice, Value dest,
                           ArrayRef<int64_t> layout) {
  GatherOp whole = findSlicedGather(slice);
  auto part =
      GatherOp::create(builder, whole.getLoc(), whole.getInputs(), dest);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(part.getBody());

  auto position = llvm::to_vector_of<Value>(part.getBody()->getArguments());
  if (!layout.empty())
    applyPermutationToVector(position, invertPermutationVector(layout));
  for (Operation *op = slice.getDefiningOp(); op != whole;
       op = op->getOperand(0).getDefiningOp())
    if (auto step = dyn_cast<tensor::ExtractSliceOp>(op))
      position = locateInSource(builder, step, position);
  ChooseOp::create(builder, whole.getLoc(),
                   cloneChoices(builder, whole, position));
  return part;
}
