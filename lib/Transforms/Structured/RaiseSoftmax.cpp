//===- RaiseSoftmax.cpp - Finds a softmax in its parts --------------------===//
//
// Front ends cut `exp(x - max(x)) / sum(exp(x - max(x)))` into ops in many
// ways. So the match follows scalars rather than ops: from an element that a
// body reads, through elementwise producers, to the scalar op that computes it.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Layout/LoadedTensors.h"
#include "rota/Transforms/Structured/Normalize.h"
#include "rota/Transforms/Structured/Softmax.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

namespace {
/// A value in the body of `op`, at the point of `op`'s loops that `toLoops`
/// gives for each element of the softmax. It is null once a match has failed.
struct Scalar {
  explicit operator bool() const { return value != nullptr; }

  /// The input whose element this is, or null.
  OpOperand *getInput() const;
  /// The tensor and the element of it that is read.
  std::optional<MappedTensor> getElement() const;
  /// The same number, in the op that computes it.
  Scalar trace() const;

  /// Operand `number`, if an `OpType` computes this.
  template <typename... OpTypes>
  Scalar getOperand(unsigned number) const {
    Scalar traced = trace();
    Operation *definition = traced ? traced.value.getDefiningOp() : nullptr;
    traced.value = isa_and_present<OpTypes...>(definition)
                       ? definition->getOperand(number)
                       : nullptr;
    return traced;
  }

  Value value;
  LinalgOp op;
  AffineMap toLoops;
};

/// A reduction that is read as one number for each row.
struct RowTotal {
  Scalar term;
  unsigned dimension;
  APFloat start;
};
} // namespace

OpOperand *Scalar::getInput() const {
  auto argument = dyn_cast_if_present<BlockArgument>(value);
  LinalgOp owner = op;
  if (!argument || argument.getOwner() != owner.getBlock() ||
      argument.getArgNumber() >= owner.getNumDpsInputs())
    return nullptr;
  return owner.getMatchingOpOperand(argument);
}

std::optional<MappedTensor> Scalar::getElement() const {
  OpOperand *input = getInput();
  if (!input)
    return std::nullopt;
  return MappedTensor{input->get(), getIndexingMap(*input).compose(toLoops)};
}

static Value getYielded(OpResult result) {
  return cast<LinalgOp>(result.getOwner())
      .getMatchingYieldValue(&getDestination(result))
      ->get();
}

Scalar Scalar::trace() const {
  std::optional<MappedTensor> element = getElement();
  if (!element || !isPointwise(element->tensor.getDefiningOp()))
    return *this;
  auto result = cast<OpResult>(element->tensor);
  return Scalar{
      getYielded(result), cast<LinalgOp>(result.getOwner()),
      inversePermutation(getIndexingMap(result)).compose(element->map)}
      .trace();
}

/// Matches a reduction by one of `OpTypes`, from a constant, along the one
/// dimension that `read` does not depend on.
template <typename... OpTypes>
static std::optional<RowTotal> matchRowTotal(const Scalar &read) {
  std::optional<MappedTensor> element = read.trace().getElement();
  auto op = element ? element->tensor.getDefiningOp<LinalgOp>() : nullptr;
  if (!isStructured(op) || op.getNumReductionLoops() != 1)
    return std::nullopt;
  auto result = cast<OpResult>(element->tensor);
  AffineMap resultMap = getIndexingMap(result);
  unsigned rank = element->map.getNumDims();
  auto fill = getDestination(result).get().getDefiningOp<linalg::FillOp>();
  Operation *combiner = getYielded(result).getDefiningOp();
  Value total = op.getMatchingBlockArgument(&getDestination(result));
  APFloat start(0.0);
  if (!element->map.isProjectedPermutation() ||
      !resultMap.isProjectedPermutation() || op.getNumLoops() != rank ||
      resultMap.getNumResults() + 1 != rank || !fill ||
      !matchPattern(fill.value(), m_ConstantFloat(&start)) ||
      !isa_and_present<OpTypes...>(combiner) ||
      llvm::count(combiner->getOperands(), total) != 1)
    return std::nullopt;

  unsigned dimension = getUnusedDimsBitVector(element->map).find_first();
  SmallVector<AffineExpr> loops(rank,
                                getAffineDimExpr(dimension, op.getContext()));
  for (auto [index, place] : llvm::enumerate(element->map.getResults()))
    loops[resultMap.getDimPosition(index)] = place;
  Value term = combiner->getOperand(combiner->getOperand(0) == total ? 1 : 0);
  return RowTotal{{term, op, AffineMap::get(rank, 0, loops, op.getContext())},
                  dimension,
                  start};
}

static bool readSameElement(const Scalar &a, const Scalar &b) {
  std::optional<MappedTensor> x = a.getElement(), y = b.getElement();
  return x && y && x->tensor == y->tensor && x->map == y->map;
}

/// Returns the `x` of `exp(x - max(x))`, with the maximum along `dimension`.
static Scalar matchShiftedExp(const Scalar &power, unsigned dimension) {
  Scalar shifted = power.getOperand<math::ExpOp>(0);
  Scalar x = shifted.getOperand<arith::SubFOp>(0);
  std::optional<RowTotal> largest =
      matchRowTotal<arith::MaximumFOp, arith::MaxNumFOp>(
          shifted.getOperand<arith::SubFOp>(1));
  bool isLargest =
      largest && largest->dimension == dimension &&
      (largest->start.isNaN() ||
       largest->start <= APFloat::getLargest(largest->start.getSemantics(),
                                             /*Negative=*/true)) &&
      readSameElement(x, largest->term);
  return isLargest ? x : Scalar();
}

/// Splits `a / b`, or a product of `a` and `1 / b`.
static std::pair<Scalar, Scalar> matchQuotient(const Scalar &quotient) {
  for (unsigned side : {0U, 1U}) {
    Scalar factor = quotient.getOperand<arith::MulFOp>(side);
    Scalar one = factor.getOperand<arith::DivFOp>(0).trace();
    if (one && matchPattern(one.value, m_OneFloat()))
      return {quotient.getOperand<arith::MulFOp>(1 - side),
              factor.getOperand<arith::DivFOp>(1)};
  }
  return {quotient.getOperand<arith::DivFOp>(0),
          quotient.getOperand<arith::DivFOp>(1)};
}

namespace {
struct RaiseSoftmax : OpInterfaceRewritePattern<LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(LinalgOp op,
                                PatternRewriter &rewriter) const override {
    if (!isPointwise(op) || op->getNumResults() != 1 || onlyMoves(op) ||
        !isUnscheduled(op))
      return failure();
    OpResult result = op->getResult(0);
    auto [power, divisor] = matchQuotient(
        {getYielded(result), op, inversePermutation(getIndexingMap(result))});
    std::optional<RowTotal> sum = matchRowTotal<arith::AddFOp>(divisor);
    if (!sum || !sum->start.isZero())
      return failure();
    Scalar x = matchShiftedExp(power, sum->dimension);
    if (!readSameElement(x, matchShiftedExp(sum->term, sum->dimension)))
      return failure();
    MappedTensor input = *x.getElement();
    if (!input.map.isIdentity() || input.tensor.getType() != result.getType() ||
        !stayUnchanged(input.tensor, op))
      return failure();
    rewriter.replaceOpWithNewOp<linalg::SoftmaxOp>(
        op, result.getType(), input.tensor,
        getStorage(getDestination(result).get()), sum->dimension);
    return success();
  }
};
} // namespace

void rota::populateRaiseSoftmaxPatterns(RewritePatternSet &patterns) {
  patterns.add<RaiseSoftmax>(patterns.getContext());
}
