//===- VectorGuards.cpp - Guards of the ops that vectorize ----------------===//

#include "../GuardSet.h"
#include "ConstantSizes.h"
#include "PaddedLoop.h"
#include "VectorForms.h"
#include "rota/Interpreter/StepHook.h"
#include "rota/Transforms/Indices/IndexAlgebra.h"
#include "rota/Transforms/Indices/Traps.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using linalg::LinalgOp;
using llvm::formatv;

static constexpr SampleInputs kInputs = {SampleInputs::kLargePrime};

//===----------------------------------------------------------------------===//
// Vector sizes
//===----------------------------------------------------------------------===//

/// A tensor and a dimension of it that vector size `position` must cover.
static std::pair<Value, unsigned> getCoveredDim(Operation *op,
                                                unsigned position) {
  if (auto structured = dyn_cast<LinalgOp>(op)) {
    std::pair<Value, unsigned> covered;
    if (position < structured.getNumLoops())
      (void)structured.mapIterationSpaceDimToOperandDim(position, covered.first,
                                                        covered.second);
    return covered;
  }
  Value tensor = TypeSwitch<Operation *, Value>(op)
                     .Case<tensor::PadOp, linalg::PackOp>(
                         [](auto op) { return op->getResult(0); })
                     .Case<tensor::InsertSliceOp, linalg::UnPackOp>(
                         [](auto op) { return op.getSource(); })
                     .Default(nullptr);
  if (!tensor || position >= cast<ShapedType>(tensor.getType()).getRank())
    return {};
  return {tensor, position};
}

static llvm::Error checkCovers(Operation *op, unsigned position, int64_t lanes,
                               IndexAlgebra &algebra) {
  auto [tensor, dim] = getCoveredDim(op, position);
  if (!tensor)
    return llvm::Error::success();
  // Where nothing bounds the size, the schedule is a promise about the inputs.
  std::optional<int64_t> bound =
      algebra.getUpperBound(algebra.readSize(tensor, dim));
  if (bound.value_or(0) <= lanes)
    return llvm::Error::success();
  return checkVisits(op, kInputs, [&](Scenario &scenario) -> llvm::Error {
    int64_t size = scenario.getSize(tensor, dim).value_or(0);
    if (size <= lanes)
      return llvm::Error::success();
    return refuse(op->getLoc(),
                  formatv("vector size {0} is below the tile: dimension {1} "
                          "has {2} elements, and the rest would be left out",
                          lanes, position, size),
                  formatv("use a vector size of at least {0}, or tile "
                          "dimension {1} by {2} first",
                          *bound, position, lanes));
  });
}

/// With `assume_dynamic_dims_match_vec_sizes`, stock makes no mask.
static llvm::Error checkFills(LinalgOp op, ArrayRef<int64_t> sizes) {
  return checkVisits(op, {}, [&](Scenario &scenario) -> llvm::Error {
    for (auto [loop, lanes] : llvm::enumerate(sizes)) {
      int64_t size = scenario.getLoopSize(op, loop).value_or(lanes);
      if (size < lanes && ShapedType::isDynamic(op.getStaticLoopRanges()[loop]))
        return refuse(op.getLoc(),
                      formatv("dimension {0} is assumed to have {1} elements, "
                              "but one tile has {2}",
                              loop, lanes, size),
                      "drop assume_dynamic_dims_match_vec_sizes, or peel the "
                      "last tile");
    }
    return llvm::Error::success();
  });
}

/// Stock masks the reads and the writes, but computes in every lane.
static llvm::Error checkMaskedLanes(LinalgOp op, ArrayRef<int64_t> sizes) {
  if (llvm::none_of(op.getBlock()->without_terminator(),
                    [](Operation &inner) { return mayTrap(&inner); }))
    return llvm::Error::success();
  return checkVisits(op, kInputs, [&](Scenario &scenario) -> llvm::Error {
    for (auto [loop, lanes] : llvm::enumerate(sizes)) {
      int64_t size = scenario.getLoopSize(op, loop).value_or(0);
      if (size < 1 || size >= lanes)
        continue;
      if (Operation *division = findDivisionByZero(
              {op, unsigned(loop), size, getZeroPadding(op)}, scenario))
        return refuse(division->getLoc(),
                      formatv("dimension {0} fills {1} of {2} lanes, and the "
                              "others would divide an integer by zero",
                              loop, size, lanes),
                      "use the exact sizes, or first pad the divisor with 1");
    }
    return llvm::Error::success();
  });
}

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

static llvm::Error checkSizes(transform::VectorizeOp step, Operation *op,
                              ArrayRef<int64_t> sizes) {
  // The library vectorizes by the sizes that it has tiled by. Confirming that
  // for each edge of a dynamic matmul would take as long as its schedule.
  if (!isLibraryStep(step)) {
    IndexAlgebra algebra(op->getContext());
    for (auto [position, lanes] : llvm::enumerate(sizes))
      if (llvm::Error refusal = checkCovers(op, position, lanes, algebra))
        return refusal;
  }
  auto structured = dyn_cast<LinalgOp>(op);
  if (!structured || sizes.size() != structured.getNumLoops())
    return llvm::Error::success();
  if (step.getAssumeDynamicDimsMatchVecSizes())
    return checkFills(structured, sizes);
  return checkMaskedLanes(structured, sizes);
}

/// A `vector.contract` takes its operands as they are, and extends their signs.
static llvm::Error checkNamedContraction(Operation *op) {
  if (!isa<linalg::ContractionOpInterface>(op))
    return llvm::Error::success();
  for (Operation &inner : op->getRegion(0).front())
    if (isa<arith::ExtUIOp, arith::UIToFPOp>(inner))
      return refuse(op->getLoc(),
                    "the op's casts are unsigned, but those of a named "
                    "contraction are signed",
                    "drop create_named_contraction");
  return llvm::Error::success();
}

static llvm::Error checkVectorize(transform::VectorizeOp step,
                                  const SizeReader &reader) {
  SmallVector<int64_t> sizes =
      readConstants(reader, step.getMixedVectorSizes());
  if (llvm::is_contained(sizes, -1))
    return llvm::Error::success();
  if (!llvm::is_contained(step.getScalableSizes(), true))
    if (llvm::Error refusal = checkSizes(step, reader.getTarget(), sizes))
      return refusal;
  if (step.getCreateNamedContraction())
    if (llvm::Error refusal = checkNamedContraction(reader.getTarget()))
      return refusal;
  return checkVectorForm(reader.getTarget(), sizes);
}

static llvm::Error
checkVectorizeChildren(transform::VectorizeChildrenAndApplyPatternsOp step,
                       transform::TransformState &state) {
  SmallVector<Operation *> children;
  for (Operation *parent : state.getPayloadOps(step.getTarget()))
    parent->walk([&](Operation *op) {
      if (succeeded(linalg::vectorizeOpPrecondition(
              op, {}, {}, step.getVectorizeNdExtract())))
        children.push_back(op);
    });
  for (Operation *op : children)
    if (llvm::Error refusal = checkVectorForm(op, {}))
      return refusal;
  return llvm::Error::success();
}

void rota::addVectorGuards(GuardSet &guards) {
  guards.add("vectorize",
             checkEachTarget<transform::VectorizeOp, checkVectorize>);
  guards.add("vectorize", checkVectorizeChildren);
}
