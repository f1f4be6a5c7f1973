//===- PaddedLoop.cpp - Iterations that padding adds ----------------------===//
//
// Padding must be neutral after the whole body, not only for its last op: a
// zero adds 1 to a sum of exp(x). And it need be neutral only for values that
// can occur: a zero does no harm to the maximum of |x|. So the body is folded
// on samples, for the last real iteration and then for the extra ones.
//
//===----------------------------------------------------------------------===//

#include "PaddedLoop.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;

/// Both signs, both parities, and two magnitudes.
static constexpr std::array<double, 2> kSamples[] = {
    {2, 5}, {-2, -5}, {5, -2}, {-5, 2}, {101, 101}, {-100, -100}};

/// A relative change below this passes for rounding.
static constexpr double kRounding = 1e-4;

namespace {
/// The body of a padded op, on one sample of its operands.
class Trial {
public:
  /// With `ignoresProducers`, each operand is the sample itself.
  Trial(const PaddedLoop &padded, const Scenario &around,
        std::array<double, 2> sample, bool ignoresProducers);

  /// Moves on to an extra iteration, which finds the results of the last one.
  void advance();

  /// The results that are used, and that the loop reduces into.
  SmallVector<Attribute> getReducedResults();

  Scenario scenario;
  /// Whether an operand stands in for an unknown one, and so may not occur.
  bool isGuess = false;

private:
  bool movesWithLoop(OpOperand &operand) {
    return op.getMatchingIndexingMap(&operand).isFunctionOfDim(padded.loop);
  }
  Attribute getExtraElement(OpOperand &operand);
  Attribute getResult(OpOperand &init) {
    return scenario.evaluate(op.getMatchingYieldValue(&init)->get());
  }

  const PaddedLoop &padded;
  linalg::LinalgOp op;
};
} // namespace

Trial::Trial(const PaddedLoop &padded, const Scenario &around,
             std::array<double, 2> sample, bool ignoresProducers)
    : scenario(around), padded(padded), op(padded.op) {
  scenario.inputs.elements = sample;
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    scenario.bindLoop(op, loop, loop == padded.loop ? padded.size - 1 : 0);
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    Attribute element =
        ignoresProducers ? nullptr : scenario.getElement(operand->get(), op);
    if (!element) {
      element = getSample(argument.getType(),
                          sample[operand->getOperandNumber() % 2]);
      isGuess |= !argument.use_empty();
    }
    scenario.bind(argument, element);
  }
}

Attribute Trial::getExtraElement(OpOperand &operand) {
  SmallVector<int64_t> point(op.getNumLoops());
  point[padded.loop] = padded.size;
  AffineMap map = op.getMatchingIndexingMap(&operand);
  for (auto [dim, expr, index] :
       llvm::enumerate(map.getResults(), map.compose(point)))
    if (expr.isFunctionOfDim(padded.loop) &&
        (isa<AffineDimExpr>(expr) ||
         scenario.getSize(operand.get(), dim) <= index))
      return padded.padding[operand.getOperandNumber()];
  // A window that grows takes in real elements, which may be larger.
  Scenario further(scenario.inputs);
  for (double &element : *further.inputs.elements)
    element *= 2;
  return further.getElement(operand.get(), op);
}

void Trial::advance() {
  SmallVector<std::pair<Value, Attribute>> arguments;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    Value argument = op.getMatchingBlockArgument(operand);
    if (movesWithLoop(*operand))
      arguments.emplace_back(argument, getExtraElement(*operand));
    else if (op.isDpsInit(operand))
      arguments.emplace_back(argument, getResult(*operand));
  }
  for (auto [argument, constant] : arguments)
    scenario.bind(argument, constant);
  scenario.bindLoop(op, padded.loop, padded.size);
}

SmallVector<Attribute> Trial::getReducedResults() {
  SmallVector<Attribute> results;
  for (OpOperand &init : op.getDpsInitsMutable())
    if (!movesWithLoop(init) && (isa<MemRefType>(init.get().getType()) ||
                                 !op.getTiedOpResult(&init).use_empty()))
      results.push_back(getResult(init));
  return results;
}

/// What `test` finds on a sample that can occur, or else on every guess.
template <typename Test>
static auto findInTrials(const PaddedLoop &padded, const Scenario &scenario,
                         Test test) {
  std::invoke_result_t<Test, Trial &> first = {};
  bool isAlwaysFound = true;
  for (std::array<double, 2> sample : kSamples) {
    Trial trial(padded, scenario, sample, /*ignoresProducers=*/false);
    auto found = test(trial);
    if (found && !trial.isGuess)
      return found;
    // The large samples may overflow, or drown a change.
    if (std::abs(sample[0]) < 100)
      isAlwaysFound &= bool(found);
    first = first ? first : found;
  }
  return isAlwaysFound ? first : decltype(first){};
}

static bool isChanged(Attribute before, Attribute after) {
  if (!before || !after || before == after)
    return false;
  if (!isa<FloatAttr>(before))
    return true;
  double old = cast<FloatAttr>(before).getValueAsDouble();
  double now = cast<FloatAttr>(after).getValueAsDouble();
  return std::isfinite(old) &&
         !(std::abs(now - old) <= kRounding * std::abs(old));
}

static std::string spell(Attribute number) {
  if (auto real = dyn_cast<FloatAttr>(number)) {
    SmallString<16> text;
    real.getValue().toString(text, /*FormatPrecision=*/6);
    return text.str().str();
  }
  APInt integer = cast<IntegerAttr>(number).getValue();
  return llvm::toString(integer, 10, /*Signed=*/integer.getBitWidth() > 1);
}

static std::optional<std::string> testResults(Trial &trial) {
  SmallVector<Attribute> real = trial.getReducedResults();
  trial.advance();
  SmallVector<Attribute> once = trial.getReducedResults();
  // A second iteration may undo the first, as in an exclusive or.
  trial.advance();
  for (auto [before, after, later] :
       llvm::zip_equal(real, once, trial.getReducedResults()))
    if (isChanged(before, after) && isChanged(before, later))
      return "turns a result of " + spell(before) + " into " + spell(after);
  return std::nullopt;
}

static bool dividesByZero(Operation &op, Scenario &scenario) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::CeilDivSIOp,
             arith::CeilDivUIOp, arith::FloorDivSIOp, arith::RemSIOp,
             arith::RemUIOp>(op) &&
         !op.use_empty() && scenario.evaluateIndex(op.getOperand(1)) == 0;
}

static bool readsOutside(Operation &op, Scenario &scenario) {
  auto read = dyn_cast<tensor::ExtractOp>(op);
  if (!read || read->use_empty())
    return false;
  return llvm::any_of(llvm::enumerate(read.getIndices()), [&](auto entry) {
    std::optional<int64_t> index = scenario.evaluateIndex(entry.value());
    std::optional<int64_t> size =
        scenario.getSize(read.getTensor(), entry.index());
    return index && size && (*index < 0 || *index >= *size);
  });
}

/// The op that `traps` in the first extra iteration, and not before it.
static Operation *testTraps(Trial &trial, const PaddedLoop &padded,
                            bool (*traps)(Operation &, Scenario &)) {
  auto findTrap = [&]() -> Operation * {
    for (Operation &op : padded.op->getRegion(0).front())
      if (traps(op, trial.scenario))
        return &op;
    return nullptr;
  };
  if (findTrap())
    return nullptr;
  trial.advance();
  return findTrap();
}

SmallVector<Attribute> rota::getZeroPadding(linalg::LinalgOp op) {
  return llvm::map_to_vector(op->getOperandTypes(), [](Type type) -> Attribute {
    return getSample(getElementTypeOrSelf(type), 0);
  });
}

std::optional<std::string> rota::findChangedResult(const PaddedLoop &padded,
                                                   const Scenario &scenario) {
  return findInTrials(padded, scenario, testResults);
}

Operation *rota::findDivisionByZero(const PaddedLoop &padded,
                                    const Scenario &scenario) {
  return findInTrials(padded, scenario, [&](Trial &trial) {
    return testTraps(trial, padded, dividesByZero);
  });
}

Operation *rota::findStrayRead(const PaddedLoop &padded,
                               const Scenario &scenario) {
  return findInTrials(padded, scenario, [&](Trial &trial) {
    return testTraps(trial, padded, readsOutside);
  });
}

//===----------------------------------------------------------------------===//
// The remedy
//===----------------------------------------------------------------------===//

/// The identities of the usual reductions, then the constants in `body`.
static SmallVector<Attribute> listCandidates(Type type, Block &body) {
  SmallVector<Attribute> candidates = {getSample(type, 0), getSample(type, 1)};
  if (auto real = dyn_cast<FloatType>(type))
    for (bool isNegative : {true, false})
      candidates.push_back(FloatAttr::get(
          type,
          APFloat::semanticsHasInf(real.getFloatSemantics())
              ? APFloat::getInf(real.getFloatSemantics(), isNegative)
              : APFloat::getLargest(real.getFloatSemantics(), isNegative)));
  if (auto integer = dyn_cast<IntegerType>(type))
    for (auto make : {APInt::getSignedMinValue, APInt::getSignedMaxValue,
                      APInt::getAllOnes})
      candidates.push_back(IntegerAttr::get(type, make(integer.getWidth())));
  for (Operation &op : body)
    for (Value operand : op.getOperands())
      if (Attribute constant; operand.getType() == type &&
                              matchPattern(operand, m_Constant(&constant)))
        candidates.push_back(constant);
  return candidates;
}

static bool isHarmless(const PaddedLoop &padded, const Scenario &scenario) {
  return llvm::all_of(kSamples, [&](std::array<double, 2> sample) {
    Trial values(padded, scenario, sample, /*ignoresProducers=*/true);
    Trial traps = values;
    SmallVector<Attribute> real = values.getReducedResults();
    values.advance();
    for (auto [before, after] :
         llvm::zip_equal(real, values.getReducedResults()))
      if (!before || !after || isChanged(before, after))
        return false;
    return !testTraps(traps, padded, dividesByZero);
  });
}

std::optional<SmallVector<Attribute>>
rota::findHarmlessPadding(PaddedLoop padded, const Scenario &scenario) {
  linalg::LinalgOp op = padded.op;
  SmallVector<Attribute> zeros = getZeroPadding(op);
  if (llvm::is_contained(zeros, nullptr))
    return std::nullopt;
  // Tries one input at a time, and then all inputs of its type at once.
  for (bool changesAll : {false, true})
    for (OpOperand *input : op.getDpsInputOperands()) {
      Type type = getElementTypeOrSelf(input->get());
      for (Attribute candidate : listCandidates(type, *op.getBlock())) {
        padded.padding = zeros;
        for (OpOperand *other : op.getDpsInputOperands())
          if (other == input ||
              (changesAll && getElementTypeOrSelf(other->get()) == type))
            padded.padding[other->getOperandNumber()] = candidate;
        if (isHarmless(padded, scenario))
          return padded.padding;
      }
    }
  return std::nullopt;
}
