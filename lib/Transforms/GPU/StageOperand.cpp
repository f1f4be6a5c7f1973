//===- StageOperand.cpp - A tile in shared memory -------------------------===//

#include "rota/Transforms/GPU/StageOperand.h"

#include "rota/Dialect/GatherSlices.h"
#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace rota;

static constexpr int64_t kMaxGap = 1024;

llvm::Expected<StagePlan> rota::planStage(linalg::LinalgOp op,
                                          int64_t operandNumber, int64_t gap) {
  if (gap < 0 || gap > kMaxGap)
    return refuse(op.getLoc(), "the gap is out of range",
                  "it may be 0 to " + Twine(kMaxGap) + " elements");
  if (operandNumber < 0 || operandNumber >= op.getNumDpsInputs())
    return refuse(op.getLoc(), "the op has no input " + Twine(operandNumber),
                  "it has " + Twine(op.getNumDpsInputs()) + ", counted from 0");
  StagePlan plan{op.getDpsInputOperand(operandNumber), {}};
  auto type = dyn_cast<RankedTensorType>(plan.operand->get().getType());
  if (!type)
    return refuse(op.getLoc(), "the input is no tensor");
  IndexAlgebra algebra(op.getContext());
  for (int64_t dim : llvm::seq(type.getRank())) {
    std::optional<int64_t> bound =
        algebra.getUpperBound(algebra.readSize(plan.operand->get(), dim));
    if (!bound)
      return refuse(op.getLoc(),
                    "dimension " + Twine(dim) +
                        " of the input has no constant bound",
                    "tile the op first");
    plan.shape.push_back(std::max<int64_t>(*bound, 0));
  }
  if (!plan.shape.empty())
    plan.shape.back() += gap;
  return plan;
}

Operation *rota::stageOperand(RewriterBase &rewriter, const StagePlan &plan) {
  Operation *op = plan.operand->getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Location loc = op->getLoc();
  Value tile = plan.operand->get();
  auto type = cast<RankedTensorType>(tile.getType());

  // A ragged tile keeps the full tile's strides, and so its rows' alignment.
  Value place = bufferization::AllocTensorOp::create(
      rewriter, loc, type.clone(plan.shape), ValueRange());
  if (place.getType() != type) {
    SmallVector<OpFoldResult> zeros(type.getRank(), rewriter.getIndexAttr(0));
    SmallVector<OpFoldResult> ones(type.getRank(), rewriter.getIndexAttr(1));
    place = tensor::ExtractSliceOp::create(
        rewriter, loc, type, place, zeros,
        tensor::getMixedSizes(rewriter, loc, tile), ones);
  }
  Operation *copy = nullptr;
  if (findSlicedGather(tile))
    copy = gatherSlice(rewriter, tile, place);
  else
    copy = linalg::CopyOp::create(rewriter, loc, tile, place);
  rewriter.modifyOpInPlace(op, [&] { plan.operand->set(copy->getResult(0)); });
  return copy;
}
