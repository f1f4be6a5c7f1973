//===- BodyEvaluator.cpp - A linalg body on varied data -------------------===//

#include "BodyEvaluator.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StableHashing.h"

#include <cmath>

using namespace rota;

/// The even seeds give only positive elements, on which more ops fold.
static constexpr unsigned kNumSeeds = 6;
static constexpr uint64_t kLargestElement = 7;

BodyEvaluator::BodyEvaluator(linalg::LinalgOp op, unsigned seed)
    : op(op), seed(seed), scenario({.size = 5, .elements = {{2, 3}}}) {}

bool BodyEvaluator::findsWitness(linalg::LinalgOp op,
                                 function_ref<bool(BodyEvaluator &)> test) {
  return llvm::any_of(llvm::seq(kNumSeeds), [&](unsigned seed) {
    BodyEvaluator evaluator(op, seed);
    return test(evaluator);
  });
}

Attribute BodyEvaluator::readElement(Value source, ArrayRef<int64_t> position) {
  if (!isa<ShapedType>(source.getType()) ||
      source.getDefiningOp<linalg::FillOp>())
    return scenario.getElement(source, op);
  if (DenseElementsAttr table; matchPattern(source, m_Constant(&table))) {
    auto index = llvm::to_vector_of<uint64_t>(position);
    return ElementsAttr::isValidIndex(table, index)
               ? table.getValues<Attribute>()[index]
               : Attribute();
  }

  unsigned number =
      sourceNumbers.try_emplace(source, sourceNumbers.size()).first->second;
  SmallVector<llvm::stable_hash> key = {seed, number};
  llvm::append_range(key, position);
  llvm::stable_hash hash = llvm::stable_hash_combine(key);
  auto element = static_cast<double>(1 + hash % kLargestElement);
  bool isNegative = seed % 2 == 1 && hash / kLargestElement % 2 == 1;
  return getSample(getElementTypeOrSelf(source),
                   isNegative ? -element : element);
}

Attribute BodyEvaluator::readElement(OpOperand &operand,
                                     ArrayRef<int64_t> point) {
  return readElement(operand.get(),
                     op.getMatchingIndexingMap(&operand).compose(point));
}

BodyEvaluator::Elements BodyEvaluator::readInits(ArrayRef<int64_t> point) {
  return llvm::map_to_vector(op.getDpsInitsMutable(), [&](OpOperand &init) {
    return readElement(init, point);
  });
}

void BodyEvaluator::noteRounding(Attribute value) {
  auto real = dyn_cast_if_present<FloatAttr>(value);
  // A maximum's identity is huge, but takes no part in sums.
  if (!real || !real.getValue().isFinite() || real.getValue().isLargest())
    return;
  int precision = static_cast<int>(
      APFloat::semanticsPrecision(real.getValue().getSemantics()));
  largestGap = std::max(
      largestGap, std::ldexp(std::abs(real.getValueAsDouble()), 1 - precision));
}

BodyEvaluator::Elements BodyEvaluator::run(ArrayRef<int64_t> point,
                                           const Elements &inits,
                                           ArrayRef<int64_t> indices) {
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    scenario.bind(
        op.getMatchingBlockArgument(operand),
        op.isDpsInit(operand)
            ? inits[operand->getOperandNumber() - op.getNumDpsInputs()]
            : readElement(*operand, point));
  for (auto [loop, index] : llvm::enumerate(indices))
    scenario.bindLoop(op, loop, index);

  for (Operation &member : op.getBlock()->without_terminator()) {
    if (isa<tensor::ExtractOp, memref::LoadOp>(member)) {
      std::optional<SmallVector<int64_t>> position = scenario.evaluateIndices(
          getAsOpFoldResult(member.getOperands().drop_front()));
      scenario.bind(member.getResult(0),
                    position ? readElement(member.getOperand(0), *position)
                             : Attribute());
    }
    for (Value result : member.getResults())
      noteRounding(scenario.evaluate(result));
  }
  return llvm::map_to_vector(
      op.getBlock()->getTerminator()->getOperands(),
      [&](Value yielded) { return scenario.evaluate(yielded); });
}

bool BodyEvaluator::differ(const Elements &a, const Elements &b,
                           int64_t numIterations) {
  double tolerance = 4 * static_cast<double>(numIterations) * largestGap;
  for (auto [number, x, y] : llvm::enumerate(a, b)) {
    if (!x || !y || x == y ||
        (op->getNumResults() != 0 && op->getResult(number).use_empty()))
      continue;
    if (!isa<FloatAttr>(x))
      return true;
    double distance = std::abs(cast<FloatAttr>(x).getValueAsDouble() -
                               cast<FloatAttr>(y).getValueAsDouble());
    // A longer run may overflow in one order alone.
    if (distance > tolerance && (std::isfinite(distance) || numIterations == 1))
      return true;
  }
  return false;
}
