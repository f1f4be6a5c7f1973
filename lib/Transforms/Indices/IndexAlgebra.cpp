//===- IndexAlgebra.cpp - Calculating and proving -------------------------===//

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include <numeric>

using namespace rota;

/// Each minimum splits a proof into cases. This many steps end it.
static constexpr unsigned kProofSteps = 512;
static constexpr int64_t kTypicalSize = 256;

static std::optional<int64_t> multiplyIfSmall(int64_t a, int64_t b) {
  return IndexExpr(a).canScale(b) ? std::optional(a * b) : std::nullopt;
}

static bool computeAlike(Value a, Value b) {
  Operation *x = a.getDefiningOp(), *y = b.getDefiningOp();
  return cast<OpResult>(a).getResultNumber() ==
             cast<OpResult>(b).getResultNumber() &&
         OperationEquivalence::isEquivalentTo(
             x, y, OperationEquivalence::ignoreValueEquivalence,
             /*markEquivalent=*/nullptr, OperationEquivalence::IgnoreLocations);
}

IndexExpr IndexAlgebra::intern(const Unknown &unknown) {
  auto isSame = [&](const Unknown &other) {
    if (other.kind != unknown.kind || other.number != unknown.number)
      return false;
    if (unknown.kind == Kind::Min || unknown.kind == Kind::Product)
      return std::ranges::is_permutation(other.operands, unknown.operands);
    return other.operands == unknown.operands &&
           (unknown.kind == Kind::Result
                ? computeAlike(other.value, unknown.value)
                : other.value == unknown.value);
  };
  unsigned number = llvm::find_if(unknowns, isSame) - unknowns.begin();
  if (number == unknowns.size())
    unknowns.push_back(unknown);
  return IndexExpr({number, 1});
}

IndexExpr IndexAlgebra::multiply(const IndexExpr &a, const IndexExpr &b) {
  if (std::optional<int64_t> factor = b.getConstant();
      factor && a.canScale(*factor))
    return a * *factor;
  if (std::optional<int64_t> factor = a.getConstant();
      factor && b.canScale(*factor))
    return b * *factor;
  return intern({Kind::Product, {a, b}});
}

IndexExpr IndexAlgebra::floorDiv(const IndexExpr &a, const IndexExpr &b) {
  int64_t divisor = b.getConstant().value_or(0);
  if (divisor < 1)
    return intern({Kind::Quotient, {a, b}});

  // What divides evenly leaves the quotient.
  IndexExpr whole = llvm::divideFloorSigned(a.getConstantTerm(), divisor);
  for (IndexExpr::Term term : a.getTerms())
    if (term.factor % divisor == 0)
      whole = whole + IndexExpr(term).divideEach(divisor);
  IndexExpr rest = a - whole * divisor;
  if (isAtMost(0, rest) && isAtMost(rest, divisor - 1))
    return whole;
  int64_t common = std::gcd(rest.getCommonFactor(), divisor);
  return whole + intern({Kind::ConstantQuotient,
                         {rest.divideEach(common)},
                         nullptr,
                         divisor / common});
}

IndexExpr IndexAlgebra::ceilDiv(const IndexExpr &a, const IndexExpr &b) {
  return floorDiv(a + b - 1, b);
}

IndexExpr IndexAlgebra::mod(const IndexExpr &a, const IndexExpr &b) {
  return a - multiply(floorDiv(a, b), b);
}

IndexExpr IndexAlgebra::min(ArrayRef<IndexExpr> choices) {
  SmallVector<IndexExpr, 2> needed;
  for (const IndexExpr &choice : choices) {
    if (llvm::any_of(needed, [&](const IndexExpr &other) {
          return isAtMost(other, choice);
        }))
      continue;
    llvm::erase_if(needed, [&](const IndexExpr &other) {
      return isAtMost(choice, other);
    });
    needed.push_back(choice);
  }
  return needed.size() == 1 ? needed.front() : intern({Kind::Min, needed});
}

IndexExpr IndexAlgebra::max(ArrayRef<IndexExpr> choices) {
  return 0 - min(llvm::map_to_vector(
                 choices, [](const IndexExpr &choice) { return 0 - choice; }));
}

/// Replaces one unknown after another with its bound. The youngest goes first,
/// so that the older ones in its bound can still cancel.
std::optional<int64_t> IndexAlgebra::getLowerBound(const IndexExpr &expr,
                                                   unsigned &fuel) const {
  if (expr.getConstant())
    return expr.getConstant();
  if (fuel == 0)
    return std::nullopt;
  --fuel;

  // Rounding a bound up is worth most with the smallest factors.
  int64_t common = expr.getCommonFactor();
  IndexExpr sum = (expr - expr.getConstantTerm()).divideEach(common);
  // An added minimum is one of its choices, so that split loses nothing.
  const auto *split = llvm::find_if(sum.getTerms(), [&](IndexExpr::Term term) {
    return term.factor > 0 && unknowns[term.unknown].kind == Kind::Min;
  });
  IndexExpr::Term term =
      split == sum.getTerms().end() ? sum.getTerms().back() : *split;
  const Unknown &unknown = unknowns[term.unknown];
  IndexExpr rest = sum - IndexExpr(term);
  bool isAdded = term.factor > 0;

  auto boundWith = [&](const IndexExpr &numerator,
                       int64_t divisor = 1) -> std::optional<int64_t> {
    if (!numerator.canScale(term.factor) || !rest.canScale(divisor))
      return std::nullopt;
    std::optional<int64_t> bound =
        getLowerBound(rest * divisor + numerator * term.factor, fuel);
    if (!bound || !IndexExpr(*bound).canScale(common))
      return std::nullopt;
    return llvm::divideCeilSigned(*bound, divisor) * common +
           expr.getConstantTerm();
  };
  switch (unknown.kind) {
  case Kind::Size:
    return isAdded ? boundWith(0) : std::nullopt;
  case Kind::Counter:
    return boundWith(isAdded ? 0 : unknown.operands[1] - 1);
  case Kind::ConstantQuotient:
    return boundWith(unknown.operands[0] - (isAdded ? unknown.number - 1 : 0),
                     unknown.number);
  case Kind::Min: {
    // No bound orders below every bound.
    auto bounds =
        llvm::map_to_vector(unknown.operands, [&](const auto &choice) {
          return boundWith(choice);
        });
    return isAdded ? *llvm::min_element(bounds) : *llvm::max_element(bounds);
  }
  default:
    return std::nullopt;
  }
}

bool IndexAlgebra::isAtMost(const IndexExpr &a, const IndexExpr &b) const {
  unsigned fuel = kProofSteps;
  return getLowerBound(b - a, fuel) >= 0;
}

std::optional<int64_t>
IndexAlgebra::getUpperBound(const IndexExpr &expr) const {
  unsigned fuel = kProofSteps;
  std::optional<int64_t> bound = getLowerBound(0 - expr, fuel);
  return bound ? std::optional(-*bound) : std::nullopt;
}

bool IndexAlgebra::dependsOn(const IndexExpr &expr,
                             function_ref<bool(Value)> test) const {
  SetVector<unsigned> reached;
  auto reach = [&](const IndexExpr &sum) {
    for (IndexExpr::Term term : sum.getTerms())
      reached.insert(term.unknown);
  };
  reach(expr);
  for (size_t next = 0; next != reached.size();) {
    const Unknown &unknown = unknowns[reached[next++]];
    if (unknown.value && unknown.kind != Kind::Result && test(unknown.value))
      return true;
    llvm::for_each(unknown.operands, reach);
  }
  return false;
}

std::optional<int64_t> IndexAlgebra::evaluate(const IndexExpr &expr,
                                              Assignment assignment) const {
  auto evaluateUnknown = [&](unsigned number) -> std::optional<int64_t> {
    const Unknown &unknown = unknowns[number];
    if (unknown.value)
      return assignment(number);
    SmallVector<int64_t, 2> operands;
    for (const IndexExpr &operand : unknown.operands) {
      std::optional<int64_t> value = evaluate(operand, assignment);
      if (!value)
        return std::nullopt;
      operands.push_back(*value);
    }
    if (unknown.kind == Kind::Min)
      return *llvm::min_element(operands);
    if (unknown.kind == Kind::Product)
      return multiplyIfSmall(operands[0], operands[1]);
    int64_t divisor =
        unknown.kind == Kind::Quotient ? operands[1] : unknown.number;
    if (divisor < 1)
      return std::nullopt;
    return llvm::divideFloorSigned(operands[0], divisor);
  };

  int64_t sum = expr.getConstantTerm();
  for (auto [unknown, factor] : expr.getTerms()) {
    std::optional<int64_t> value = evaluateUnknown(unknown);
    if (!value || !IndexExpr(*value).canScale(factor))
      return std::nullopt;
    sum += *value * factor;
  }
  return sum;
}

double IndexAlgebra::estimate(const IndexExpr &expr) const {
  std::optional<int64_t> value = evaluate(expr, [&](unsigned unknown) {
    return unknowns[unknown].kind == Kind::Counter ? 0 : kTypicalSize;
  });
  return static_cast<double>(
      std::max<int64_t>(value.value_or(kTypicalSize), 1));
}
