//===- Forecast.cpp - What a step is about to make ------------------------===//
//
// A few stock ops multiply what they are given by a number that the user chose.
// Seeing that ahead gives a better error, and sooner, than running out of
// memory does.
//
//===----------------------------------------------------------------------===//

#include "Forecast.h"

#include "PayloadSize.h"

#include "mlir/Dialect/SCF/TransformOps/SCFTransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;
using llvm::SaturatingMultiply;

/// Stock makes every copy even for a loop that has fewer iterations, except
/// that it jams no more than those.
static uint64_t countCopies(Operation *step, Operation *loop) {
  if (auto unroll = dyn_cast<transform::LoopUnrollOp>(step))
    return unroll.getFactor();
  uint64_t factor = cast<transform::LoopUnrollAndJamOp>(step).getFactor();
  if (auto counted = dyn_cast<LoopLikeOpInterface>(loop))
    if (std::optional<APInt> iterations = counted.getStaticTripCount())
      return iterations->getLimitedValue(factor);
  return factor;
}

uint64_t rota::forecastNewOps(const Step &step) {
  if (!isa<transform::LoopUnrollOp, transform::LoopUnrollAndJamOp>(step.op))
    return 0;
  uint64_t newOps = 0;
  for (Operation *loop : step.state.getPayloadOps(step.op->getOperand(0)))
    newOps = llvm::SaturatingMultiplyAdd(PayloadSize::measure(loop).ops,
                                         countCopies(step.op, loop), newOps);
  return newOps;
}

static uint64_t countEntries(Value handle,
                             const transform::TransformState &state) {
  if (isa<transform::TransformParamTypeInterface>(handle.getType()))
    return state.getParams(handle).size();
  if (isa<transform::TransformValueHandleTypeInterface>(handle.getType()))
    return llvm::range_size(state.getPayloadValues(handle));
  return llvm::range_size(state.getPayloadOps(handle));
}

uint64_t rota::forecastHandleSize(const Step &step) {
  uint64_t largest = 0, sum = 0;
  for (Value operand : step.op->getOperands()) {
    uint64_t entries = countEntries(operand, step.state);
    largest = std::max(largest, entries);
    sum += entries;
  }
  if (auto merge = dyn_cast<transform::MergeHandlesOp>(step.op))
    return merge.getDeduplicate() ? largest : sum;
  if (auto replicate = dyn_cast<transform::ReplicateOp>(step.op)) {
    uint64_t times = countEntries(replicate.getPattern(), step.state);
    for (Value handle : replicate.getHandles())
      largest = std::max(
          largest, SaturatingMultiply(times, countEntries(handle, step.state)));
  }
  return largest;
}
