//===- NumberGuards.cpp - Numbers that stock does not check ---------------===//

#include "StepSizes.h"
#include "TilingGuards.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/MemRef/TransformOps/MemRefTransformOps.h"
#include "mlir/Dialect/SCF/TransformOps/SCFTransformOps.h"
#include "mlir/Dialect/Tensor/TransformOps/TensorTransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;
using namespace mlir::transform;

template <typename StepOp>
static llvm::Error checkTargetSize(StepOp step, const SizeReader &reader) {
  if (llvm::Error refusal =
          checkPositive(step, "the target size", step.getTargetSize()))
    return refusal;
  return checkLoopExists(reader.getTarget(), step.getDimension());
}

static llvm::Error checkDivisor(MultiTileSizesOp step,
                                const SizeReader &reader) {
  int64_t divisor = step.getDivisorAttr().getInt();
  if (llvm::Error refusal = checkPositive(step, "the divisor", divisor))
    return refusal;
  auto target = dyn_cast<linalg::LinalgOp>(reader.getTarget());
  if (!target || !isa<TransformParamTypeInterface>(step.getLowSize().getType()))
    return llvm::Error::success();
  int64_t extent = target.getStaticLoopRanges()[step.getDimension()];
  if (ShapedType::isDynamic(extent) || extent >= divisor)
    return llvm::Error::success();
  return refuse(target.getLoc(),
                "the divisor " + Twine(divisor) + " exceeds the extent " +
                    Twine(extent),
                "use a divisor of the loop's extent");
}

static llvm::Error checkVectorSizes(VectorizeOp step,
                                    const SizeReader &reader) {
  llvm::Expected<Sizes> sizes = reader.read(step.getMixedVectorSizes());
  if (!sizes)
    return sizes.takeError();
  if (!llvm::all_of(*sizes, makesLoop))
    return refuse(step.getLoc(), "vector sizes must be positive, but one is 0",
                  "give each loop at least its extent, or give no sizes");
  return checkParamsAreTyped(step);
}

static llvm::Error checkMultiples(transform::PadOp step,
                                  const SizeReader &reader) {
  if (llvm::Error refusal =
          reader.read(step.getMixedPadToMultipleOf()).takeError())
    return refusal;
  return checkParamsAreTyped(step);
}

static llvm::Error checkPaddingSizes(PadTilingInterfaceOp step,
                                     const SizeReader &reader) {
  // Stock would put the schedule's own values into the payload.
  if (!step.getPaddingSizes().empty())
    return refuse(step.getPaddingSizes().front().getLoc(),
                  "this op cannot read a size from a param or a handle",
                  "write the sizes as literals");
  return reader.read(step.getStaticPaddingSizes()).takeError();
}

static llvm::Error checkAlignment(PromoteOp step, TransformState &) {
  if (llvm::isPowerOf2_64(step.getAlignment().value_or(1)))
    return llvm::Error::success();
  return refuse(step.getLoc(),
                "the alignment is " + Twine(step.getAlignmentAttr().getInt()),
                "use a power of 2");
}

static llvm::Error checkInterval(LoopPipelineOp step, TransformState &) {
  return checkPositive(step, "the iteration interval",
                       step.getIterationInterval());
}

template <typename StepOp>
static llvm::Error checkLoopCount(StepOp step, TransformState &) {
  return checkPositive(step, "the number of loops", step.getNumLoops());
}

static llvm::Error checkPosition(Operation *step, IntegerAttr position) {
  if (position.getInt() >= 0)
    return llvm::Error::success();
  return refuse(step->getLoc(),
                "the position " + Twine(position.getInt()) + " is negative",
                "count from the front, starting at 0");
}

static llvm::Error checkOperand(GetProducerOfOperand step, TransformState &) {
  return checkPosition(step, step.getOperandNumberAttr());
}

static llvm::Error checkResultNumber(GetConsumersOfResult step,
                                     TransformState &) {
  return checkPosition(step, step.getResultNumberAttr());
}

void rota::addNumberGuards(GuardSet &guards) {
  StringRef computeSizes = "compute the tile sizes";
  guards.add(computeSizes, checkEachTarget<MultiTileSizesOp, checkTargetSize>);
  guards.add(computeSizes, checkEachTarget<MultiTileSizesOp, checkDivisor>);
  guards.add(computeSizes,
             checkEachTarget<ContinuousTileSizesOp, checkTargetSize>);
  guards.add("vectorize", checkEachTarget<VectorizeOp, checkVectorSizes>);
  guards.add("pad", checkEachTarget<transform::PadOp, checkMultiples>);
  guards.add("pad", checkEachTarget<PadTilingInterfaceOp, checkPaddingSizes>);
  guards.add("promote", checkAlignment);
  guards.add("pipeline the loop", checkInterval);
  StringRef makeIndependent = "make the op independent of its loops";
  guards.add(makeIndependent, checkLoopCount<MakeLoopIndependentOp>);
  guards.add(makeIndependent, checkLoopCount<MemRefMakeLoopIndependentOp>);
  guards.add("find the producer", checkOperand);
  guards.add("find the consumers", checkResultNumber);
}
