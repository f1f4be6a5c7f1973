//===- StepSizes.cpp - The sizes that a stock step is given ---------------===//

#include "StepSizes.h"

#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;

Sizes SizeReader::getEntries(Value paramOrHandle) const {
  if (isa<transform::TransformParamTypeInterface>(paramOrHandle.getType()))
    return llvm::to_vector_of<OpFoldResult>(state.getParams(paramOrHandle));
  Sizes entries;
  for (Operation *op : state.getPayloadOps(paramOrHandle)) {
    bool isIndex =
        op->getNumResults() == 1 && op->getResult(0).getType().isIndex();
    entries.push_back(isIndex ? getAsOpFoldResult(op->getResult(0))
                              : OpFoldResult());
  }
  return entries;
}

llvm::Expected<Sizes> SizeReader::validate(Sizes sizes) const {
  for (OpFoldResult size : sizes) {
    if (!size)
      continue;
    if (auto value = dyn_cast<Value>(size)) {
      if (!DominanceInfo().properlyDominates(value, target))
        return refuse(value.getLoc(), "a size is not computed before the op",
                      "take the size from an op that dominates the target");
      continue;
    }
    auto integer = dyn_cast<IntegerAttr>(cast<Attribute>(size));
    if (!integer || !integer.getValue().trySExtValue())
      return refuse(step->getLoc(),
                    llvm::formatv("sizes must be integers, but one is {0}",
                                  cast<Attribute>(size)),
                    "use a param such as `4 : i64`, of the type "
                    "!transform.param<i64>");
    if (integer.getValue().isNegative())
      return refuse(step->getLoc(),
                    "sizes and counts cannot be negative, but one is " +
                        Twine(integer.getValue().getSExtValue()),
                    "use a positive number");
  }
  return sizes;
}

llvm::Expected<Sizes> SizeReader::read(ArrayRef<OpFoldResult> list) const {
  Sizes sizes(list);
  for (OpFoldResult &size : sizes) {
    auto operand = dyn_cast<Value>(size);
    if (!operand)
      continue;
    Sizes entries = getEntries(operand);
    size_t chosen = entries.size() == 1 ? 0 : position;
    size = chosen < entries.size() ? entries[chosen] : OpFoldResult();
  }
  return validate(std::move(sizes));
}

llvm::Expected<Sizes> SizeReader::read(ArrayRef<int64_t> literals) const {
  return validate(getAsIndexOpFoldResult(step->getContext(), literals));
}

llvm::Expected<Sizes> SizeReader::readPacked(Value packed) const {
  return validate(getEntries(packed));
}

llvm::Error rota::checkParamsAreTyped(Operation *step) {
  for (Value operand : step->getOperands())
    if (isa<transform::AnyParamType>(operand.getType()))
      return refuse(operand.getLoc(),
                    "this op cannot read a !transform.any_param",
                    "give the param the type !transform.param<i64>");
  return llvm::Error::success();
}

llvm::Error rota::checkPositive(Operation *step, const Twine &noun,
                                int64_t value) {
  if (value > 0)
    return llvm::Error::success();
  return refuse(step->getLoc(),
                noun + " must be positive, but is " + Twine(value),
                "use 1 or more");
}

bool rota::makesLoop(OpFoldResult size) {
  return !size || !isZeroInteger(size);
}

llvm::Error rota::checkMakesLoop(Operation *target, const Sizes &sizes) {
  if (!isa<TilingInterface>(target) ||
      llvm::any_of(ArrayRef(sizes).take_front(countLoops(target)), makesLoop))
    return llvm::Error::success();
  return refuse(target->getLoc(),
                "nothing is tiled, as every loop of the op has the size 0",
                "give a loop a positive size, or leave the step out");
}

size_t rota::countLoops(Operation *target) {
  auto tileable = dyn_cast<TilingInterface>(target);
  return tileable ? tileable.getLoopIteratorTypes().size() : 0;
}

llvm::Error rota::checkLoopExists(Operation *target, int64_t loop) {
  auto numLoops = static_cast<int64_t>(countLoops(target));
  if (!isa<TilingInterface>(target) || (loop >= 0 && loop < numLoops))
    return llvm::Error::success();
  return refuse(target->getLoc(), "the op has no loop " + Twine(loop),
                "it has " + Twine(numLoops) + " loops, numbered from 0");
}
