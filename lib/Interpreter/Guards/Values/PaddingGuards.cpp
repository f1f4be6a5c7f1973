//===- PaddingGuards.cpp - Guards of the ops that pad ---------------------===//
//
// Each guard works out how far its op pads a loop, and with what. Whether that
// does harm is the same question for all of them.
//
//===----------------------------------------------------------------------===//

#include "../GuardSet.h"
#include "ConstantSizes.h"
#include "PaddedLoop.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using linalg::LinalgOp;
using llvm::formatv;

namespace {
/// How a step pads one op.
struct Padding {
  SmallVector<Attribute> values;
  /// Whether the schedule can state `values`, which are otherwise zeros.
  bool hasChoice;
  /// The new size of a loop that has `size` iterations.
  function_ref<int64_t(unsigned loop, int64_t size)> getNewSize;
};
} // namespace

static std::string suggest(const PaddedLoop &padded, const Scenario &scenario,
                           bool hasChoice) {
  std::optional<SmallVector<Attribute>> values =
      findHarmlessPadding(padded, scenario);
  if (!values)
    return formatv("choose a size that divides loop {0}, or split off its "
                   "remainder",
                   padded.loop);
  return formatv(
      hasChoice ? "padding_values = {0} would be neutral"
                : "this op pads only with zeros; choose a size that "
                  "divides loop {1}, or first use "
                  "transform.structured.pad with padding_values = {0}",
      Attribute(ArrayAttr::get(padded.op->getContext(), *values)), padded.loop);
}

static llvm::Error checkLoop(const PaddedLoop &padded, const Scenario &scenario,
                             int64_t newSize, bool hasChoice) {
  std::string growth = formatv("loop {0} grows from {1} to {2} iterations",
                               padded.loop, padded.size, newSize);
  if (std::optional<std::string> change = findChangedResult(padded, scenario))
    return refuse(padded.op->getLoc(),
                  "the padding is not neutral: " + growth +
                      ", and an extra one " + *change,
                  suggest(padded, scenario, hasChoice));
  if (Operation *division = findDivisionByZero(padded, scenario))
    return refuse(division->getLoc(),
                  growth + ", and the extra ones divide an integer by zero",
                  suggest(padded, scenario, hasChoice));
  if (Operation *read = findStrayRead(padded, scenario))
    return refuse(read->getLoc(),
                  growth + ", and the extra ones read outside a tensor",
                  "clamp the index, or choose a size that divides the loop");
  return llvm::Error::success();
}

/// The bound to which stock pads a loop whose size varies, if there is one.
static std::optional<int64_t> getBoundingSize(LinalgOp op, unsigned loop) {
  Value operand;
  unsigned dim = 0;
  if (failed(op.mapIterationSpaceDimToOperandDim(loop, operand, dim)))
    return std::nullopt;
  return ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, {operand, dim}, /*stopCondition=*/nullptr,
      /*closedUB=*/true);
}

static llvm::Error checkPadding(LinalgOp op, const Padding &padding) {
  if (padding.values.size() < op->getNumOperands())
    return llvm::Error::success();
  return checkVisits(
      op, {SampleInputs::kLargePrime}, [&](Scenario &scenario) -> llvm::Error {
        for (unsigned loop : llvm::seq(op.getNumLoops())) {
          int64_t size = scenario.getLoopSize(op, loop).value_or(0);
          int64_t newSize = size > 0 ? padding.getNewSize(loop, size) : size;
          // Where nothing bounds the size, the schedule is a promise about it.
          if (newSize < size && getBoundingSize(op, loop))
            return refuse(op.getLoc(),
                          formatv("loop {0} would shrink from {1} to {2} "
                                  "iterations",
                                  loop, size, newSize),
                          "pad to a multiple, or tile the loop first");
          if (newSize > size)
            if (llvm::Error refusal =
                    checkLoop({op, loop, size, padding.values}, scenario,
                              newSize, padding.hasChoice))
              return refusal;
        }
        return llvm::Error::success();
      });
}

/// A `multiple` that is missing or below 1 pads nothing.
static int64_t roundUp(int64_t size, ArrayRef<int64_t> multiples,
                       size_t position) {
  int64_t multiple = position < multiples.size() ? multiples[position] : 0;
  return multiple < 1 || !llvm::isInt<48>(multiple)
             ? size
             : llvm::alignTo(size, multiple);
}

/// The numbers that `stated` gives the operands of `op`; zeros by default.
static SmallVector<Attribute> readValues(LinalgOp op, ArrayAttr stated) {
  if (stated.empty())
    return getZeroPadding(op);
  // Stock reports a string that is no number.
  ScopedDiagnosticHandler silence(op.getContext(), [](Diagnostic &) {});
  SmallVector<Attribute> values;
  for (auto [attribute, operand] : llvm::zip(stated, op->getOperands())) {
    Type type = getElementTypeOrSelf(operand);
    Attribute value = attribute;
    if (auto text = dyn_cast<StringAttr>(value))
      value = parseAttribute(text, op.getContext(), type);
    bool isNumber = isa_and_present<IntegerAttr, FloatAttr>(value) &&
                    cast<TypedAttr>(value).getType() == type;
    values.push_back(isNumber ? value : nullptr);
  }
  return values;
}

static llvm::Error checkPad(transform::PadOp step, LinalgOp op,
                            const SizeReader &reader) {
  SmallVector<int64_t> multiples =
      readConstants(reader, step.getMixedPadToMultipleOf());
  if (llvm::is_contained(multiples, 0))
    return checkPositive(step, "a multiple", 0);
  auto loops =
      extractFromIntegerArrayAttr<int64_t>(step.getPaddingDimensions());
  auto getNewSize = [&](unsigned loop, int64_t size) {
    const int64_t *listed = llvm::find(loops, loop);
    if (listed == loops.end())
      return size;
    if (!step.getUsePrescribedTensorShapes())
      size = std::max(size, getBoundingSize(op, loop).value_or(0));
    return roundUp(size, multiples, listed - loops.begin());
  };
  return checkPadding(op, {readValues(op, step.getPaddingValues()),
                           /*hasChoice=*/true, getNewSize});
}

static llvm::Error checkPadToSizes(transform::PadTilingInterfaceOp step,
                                   LinalgOp op, const SizeReader &reader) {
  SmallVector<int64_t> sizes =
      readConstants(reader, step.getMixedPaddingSizes());
  auto getNewSize = [&](unsigned loop, int64_t size) {
    if (step.getPadToMultipleOf())
      return roundUp(size, sizes, loop);
    return loop < sizes.size() && sizes[loop] > 0 ? sizes[loop] : size;
  };
  return checkPadding(op, {readValues(op, step.getPaddingValues()),
                           /*hasChoice=*/true, getNewSize});
}

static llvm::Error checkZeroPadding(LinalgOp op, ArrayRef<int64_t> multiples) {
  auto getNewSize = [&](unsigned loop, int64_t size) {
    return roundUp(size, multiples, loop);
  };
  return checkPadding(op,
                      {getZeroPadding(op), /*hasChoice=*/false, getNewSize});
}

static llvm::Error checkPackPadding(transform::PackOp step, LinalgOp op,
                                    const SizeReader &reader) {
  return checkZeroPadding(op,
                          readConstants(reader, step.getMixedPackedSizes()));
}

static llvm::Error checkGreedyPack(transform::PackGreedilyOp step, LinalgOp op,
                                   const SizeReader &reader) {
  // Stock takes any body for a matmul's, if the maps fit.
  FailureOr<linalg::ContractionDimensions> dims =
      linalg::inferContractionDims(op);
  if (failed(dims) || dims->m.empty() || dims->n.empty() || dims->k.empty())
    return llvm::Error::success();
  std::array loops = {dims->m.back(), dims->n.back(), dims->k.back()};
  SmallVector<int64_t> multiples(op.getNumLoops());
  for (auto [loop, size] : llvm::zip(
           loops, readConstants(reader, step.getMixedMatmulPackedSizes())))
    multiples[loop] = size;
  for (auto [loop, multiple] :
       llvm::zip(loops, step.getMatmulPaddedSizesNextMultipleOf()))
    if (multiple != 0)
      multiples[loop] = multiple;
  return checkZeroPadding(op, multiples);
}

static bool getsFullTile(transform::PromoteOp step, OpOperand &operand) {
  unsigned number = operand.getOperandNumber();
  auto promoted =
      extractFromIntegerArrayAttr<int64_t>(step.getOperandsToPromote());
  auto stated =
      llvm::to_vector(step.getUseFullTileBuffers().getAsValueRange<BoolAttr>());
  return operand.get().getDefiningOp<memref::SubViewOp>() &&
         (promoted.empty() || llvm::is_contained(promoted, number)) &&
         (number < stated.size() ? stated[number]
                                 : step.getUseFullTilesByDefault());
}

static llvm::Error checkPromote(transform::PromoteOp step, LinalgOp op,
                                const SizeReader &) {
  if (step.getUseOriginalSubviewSize())
    return llvm::Error::success();
  auto getNewSize = [&](unsigned loop, int64_t size) {
    for (OpOperand &operand : op->getOpOperands())
      if (op.getMatchingIndexingMap(&operand).isFunctionOfDim(loop) &&
          !getsFullTile(step, operand))
        return size;
    return std::max(size, getBoundingSize(op, loop).value_or(0));
  };
  return checkPadding(op,
                      {getZeroPadding(op), /*hasChoice=*/false, getNewSize});
}

template <typename StepOp,
          llvm::Error (*check)(StepOp, LinalgOp, const SizeReader &)>
static llvm::Error checkIfLinalg(StepOp step, const SizeReader &reader) {
  auto op = dyn_cast<LinalgOp>(reader.getTarget());
  return op ? check(step, op, reader) : llvm::Error::success();
}

template <typename StepOp,
          llvm::Error (*check)(StepOp, LinalgOp, const SizeReader &)>
static void add(GuardSet &guards, StringRef request) {
  guards.add(request, checkEachTarget<StepOp, checkIfLinalg<StepOp, check>>);
}

void rota::addPaddingGuards(GuardSet &guards) {
  add<transform::PadOp, checkPad>(guards, "pad");
  add<transform::PadTilingInterfaceOp, checkPadToSizes>(guards, "pad");
  add<transform::PackOp, checkPackPadding>(guards, "pack");
  add<transform::PackGreedilyOp, checkGreedyPack>(guards, "pack");
  add<transform::PromoteOp, checkPromote>(guards, "promote to full tiles");
}
