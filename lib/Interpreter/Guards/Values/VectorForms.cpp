//===- VectorForms.cpp - What stock overlooks in an op --------------------===//

#include "VectorForms.h"

#include "../Witness/Buffers.h"
#include "PaddedLoop.h"
#include "VectorReads.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using linalg::LinalgOp;
using llvm::formatv;

static constexpr SampleInputs kFormInputs = {SampleInputs::kLargePrime};

static llvm::Error checkLowPadding(tensor::PadOp op) {
  return checkVisits(op, kFormInputs, [&](Scenario &scenario) -> llvm::Error {
    for (auto [dim, padding] : llvm::enumerate(op.getMixedLowPad())) {
      int64_t low = scenario.evaluateIndex(padding).value_or(0);
      if (low != 0 && scenario.getSize(op.getSource(), dim) > 0)
        return refuse(
            op.getLoc(),
            formatv("stock would ignore the low padding of {0} in "
                    "dimension {1}",
                    low, dim),
            "first apply transform.apply_patterns.linalg."
            "decompose_pad, and vectorize the fill and the insertion");
    }
    return llvm::Error::success();
  });
}

/// Stock writes the source side by side, along the last dimensions.
static llvm::Error checkInsertion(tensor::InsertSliceOp op) {
  llvm::SmallBitVector dropped = op.getDroppedDims();
  return checkVisits(op, kFormInputs, [&](Scenario &scenario) -> llvm::Error {
    for (auto [dim, size, step] :
         llvm::enumerate(op.getMixedSizes(), op.getMixedStrides())) {
      if (scenario.evaluateIndex(size) <= 1)
        continue;
      if (int64_t stride = scenario.evaluateIndex(step).value_or(1);
          stride != 1)
        return refuse(op.getLoc(),
                      formatv("stock would ignore the stride of {0} in "
                              "dimension {1}",
                              stride, dim),
                      "first apply transform.structured.insert_slice_to_copy, "
                      "and vectorize the copy");
      if (dropped.find_next(dim) != -1)
        return refuse(op.getLoc(),
                      formatv("the slice runs along dimension {0}, but stock "
                              "would write it along a later one",
                              dim),
                      "first expand the source to the destination's rank");
    }
    return llvm::Error::success();
  });
}

/// Stock masks the write by the destination's sizes, not by the slice's.
static llvm::Error checkSpill(tensor::InsertSliceOp op,
                              ArrayRef<int64_t> vectorSizes) {
  int64_t rank = op.getType().getRank();
  // Another op may overwrite the extra elements, or cut them off.
  if (vectorSizes.empty() || int64_t(vectorSizes.size()) != rank ||
      op.getSourceType().getRank() != rank || !isCallersChoice(op.getDest()) ||
      llvm::none_of(op->getUsers(), llvm::IsaPred<func::ReturnOp>))
    return llvm::Error::success();
  return checkVisits(op, {1}, [&](Scenario &scenario) -> llvm::Error {
    for (auto [dim, lanes, offset] :
         llvm::enumerate(vectorSizes, op.getMixedOffsets())) {
      std::optional<int64_t> start = scenario.evaluateIndex(offset);
      int64_t size = scenario.getSize(op.getSource(), dim).value_or(lanes);
      if (start && size < lanes &&
          scenario.getSize(op.getDest(), dim) > *start + size)
        return refuse(
            op.getLoc(),
            formatv("dimension {0} fills {1} of {2} lanes, and the others "
                    "would overwrite the elements after the slice",
                    dim, size, lanes),
            "first apply transform.structured.insert_slice_to_copy, and "
            "vectorize the copy");
    }
    return llvm::Error::success();
  });
}

/// Stock reduces only a term that it has made a vector of.
static llvm::Error checkInvariantTerm(LinalgOp op) {
  bool varies = llvm::any_of(op.getDpsInputOperands(),
                             [&](OpOperand *input) {
                               return !op.isScalar(input) &&
                                      op.payloadUsesValueFromOperand(input);
                             }) ||
                llvm::any_of(*op.getBlock(),
                             llvm::IsaPred<linalg::IndexOp, tensor::ExtractOp>);
  if (varies || op.getNumDpsInits() != 1 || op.getNumReductionLoops() == 0)
    return llvm::Error::success();
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  return checkVisits(op, kFormInputs, [&](Scenario &scenario) -> llvm::Error {
    for (unsigned loop : loops)
      if (scenario.getLoopSize(op, loop) > 1 &&
          findChangedResult(
              {op, loop, 1, SmallVector<Attribute>(op->getNumOperands())},
              scenario))
        return refuse(op.getLoc(),
                      formatv("every iteration of loop {0} has the same term, "
                              "and stock would count it only once",
                              loop),
                      formatv("first tile loop {0} by 1", loop));
    return llvm::Error::success();
  });
}

llvm::Error rota::checkVectorForm(Operation *op,
                                  ArrayRef<int64_t> vectorSizes) {
  if (isOpTriviallyDead(op))
    return llvm::Error::success();
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return checkLowPadding(pad);
  if (auto insertion = dyn_cast<tensor::InsertSliceOp>(op)) {
    if (llvm::Error refusal = checkInsertion(insertion))
      return refusal;
    return checkSpill(insertion, vectorSizes);
  }
  auto structured = dyn_cast<LinalgOp>(op);
  if (!structured)
    return llvm::Error::success();
  if (llvm::Error refusal = checkInvariantTerm(structured))
    return refusal;
  return checkVectorReads(structured, vectorSizes);
}
