//===- IndexAlgebra.cpp - Calculating with formulas -----------------------===//

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include <numeric>

using namespace rota;

static constexpr size_t kMaxExpandedTerms = 64;
static constexpr int64_t kTypicalSize = 256;
static constexpr double kLargeSize = 0x1p12;
/// A part of a sum may be far larger than the sum, and grow with each division
/// of a chain. A sum may wrap around on its way, but what is divided must not.
static constexpr double kLargestDividedPart = 0x1p40;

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

double IndexAlgebra::getMagnitude(const IndexExpr &expr) const {
  double sum = std::abs(static_cast<double>(expr.getConstantTerm()));
  for (auto [unknown, factor] : expr.getTerms())
    sum += std::abs(static_cast<double>(factor)) * unknowns[unknown].magnitude;
  return std::clamp(sum, 1.0, 0x1p64);
}

double IndexAlgebra::getMagnitude(const Unknown &unknown) const {
  auto operands =
      llvm::map_to_vector(unknown.operands, [&](const IndexExpr &operand) {
        return getMagnitude(operand);
      });
  switch (unknown.kind) {
  case Kind::Counter:
  case Kind::Coordinate:
    return operands.back();
  case Kind::ConstantQuotient:
    return operands[0] / static_cast<double>(unknown.number);
  case Kind::Quotient:
    return operands[0] / std::min(operands[1], kLargeSize);
  case Kind::Product:
    return llvm::product_of(operands);
  case Kind::Min:
    return *llvm::max_element(operands);
  default:
    return kLargeSize;
  }
}

IndexExpr IndexAlgebra::intern(Unknown unknown) {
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
  // A sum, as the order of the operands may not matter.
  size_t hash = llvm::hash_value(unknown.number);
  for (const IndexExpr &operand : unknown.operands)
    hash += hash_value(operand);
  SmallVector<unsigned> &alike = unknownsByHash[hash / 2];
  for (unsigned number : alike)
    if (isSame(unknowns[number]))
      return IndexExpr({number, 1});

  if (unknown.kind != Kind::Coordinate) {
    unknown.coordinates.clear();
    for (const IndexExpr &operand : unknown.operands)
      unknown.coordinates |= getCoordinates(operand);
  }
  unknown.magnitude = getMagnitude(unknown);
  alike.push_back(unknowns.size());
  unknowns.push_back(std::move(unknown));
  return IndexExpr({alike.back(), 1});
}

IndexExpr IndexAlgebra::createCoordinate(const IndexExpr &size) {
  if (size == 1)
    return 0;
  Unknown coordinate{Kind::Coordinate, {size}, nullptr, coordinateCount++};
  coordinate.coordinates.resize(coordinateCount);
  coordinate.coordinates.set(coordinate.number);
  return intern(coordinate);
}

llvm::SmallBitVector IndexAlgebra::getCoordinates(const IndexExpr &expr) const {
  llvm::SmallBitVector coordinates;
  for (IndexExpr::Term term : expr.getTerms())
    coordinates |= unknowns[term.unknown].coordinates;
  return coordinates;
}

void IndexAlgebra::assume(const IndexExpr &natural) {
  if (!natural.getConstant() &&
      !llvm::is_contained(getRecentFacts().take_back(kRecentFacts / 2),
                          natural))
    facts.push_back(natural);
}

/// The unknowns whose product is the unknown `number`.
SmallVector<IndexExpr, 2> IndexAlgebra::getFactors(unsigned number) const {
  if (unknowns[number].kind == Kind::Product)
    return unknowns[number].operands;
  return {IndexExpr({number, 1})};
}

IndexExpr IndexAlgebra::multiply(const IndexExpr &a, const IndexExpr &b) {
  if (std::optional<int64_t> factor = b.getConstant();
      factor && a.canScale(*factor))
    return a * *factor;
  if (std::optional<int64_t> factor = a.getConstant();
      factor && b.canScale(*factor))
    return b * *factor;
  if (a.getTerms().size() * b.getTerms().size() > kMaxExpandedTerms ||
      !a.canScale(b.getConstantTerm()) ||
      !llvm::all_of(b.getTerms(),
                    [&](IndexExpr::Term y) { return a.canScale(y.factor); }))
    return intern({Kind::Product, {a, b}});

  // Expanded, equal polynomials compare equal.
  IndexExpr sum =
      a * b.getConstantTerm() + (b - b.getConstantTerm()) * a.getConstantTerm();
  for (IndexExpr::Term x : a.getTerms()) {
    for (IndexExpr::Term y : b.getTerms()) {
      SmallVector<IndexExpr, 2> factors = getFactors(x.unknown);
      factors.append(getFactors(y.unknown));
      sum = sum + intern({Kind::Product, factors}) * (x.factor * y.factor);
    }
  }
  return sum;
}

IndexExpr IndexAlgebra::multiply(ArrayRef<IndexExpr> factors) {
  IndexExpr product = 1;
  for (const IndexExpr &factor : factors)
    product = multiply(product, factor);
  return product;
}

/// The terms of `a` that the youngest term of `b` divides, each divided by it.
IndexExpr IndexAlgebra::divideTerms(const IndexExpr &a, const IndexExpr &b) {
  IndexExpr::Term divisor = b.getTerms().back();
  IndexExpr quotient;
  for (auto [unknown, factor] : a.getTerms()) {
    SmallVector<IndexExpr, 2> left = getFactors(unknown);
    auto cancel = [&](const IndexExpr &cancelled) {
      auto *found = llvm::find(left, cancelled);
      if (found == left.end())
        return false;
      left.erase(found);
      return true;
    };
    if (factor % divisor.factor == 0 &&
        llvm::all_of(getFactors(divisor.unknown), cancel))
      quotient = quotient + multiply(left) * (factor / divisor.factor);
  }
  return quotient;
}

std::optional<IndexExpr> IndexAlgebra::divideExactly(const IndexExpr &a,
                                                     const IndexExpr &b) {
  if (std::optional<int64_t> divisor = b.getConstant()) {
    if (*divisor == 0 ||
        std::gcd(a.getCommonFactor(), a.getConstantTerm()) % *divisor != 0)
      return std::nullopt;
    return a.divideEach(*divisor);
  }
  IndexExpr quotient = divideTerms(a, b);
  return multiply(quotient, b) == a ? std::optional(quotient) : std::nullopt;
}

IndexExpr IndexAlgebra::floorDiv(const IndexExpr &a, const IndexExpr &b) {
  if (b.getConstant().value_or(2) <= 1)
    return a;
  auto isRemainder = [&](const IndexExpr &rest) {
    return isAtMost(rest, b - 1) && isAtMost(0, rest);
  };
  // This undoes a linearization, however involved its last digit is.
  for (const IndexExpr &digit : llvm::reverse(getRecentFacts()))
    if (std::optional<IndexExpr> quotient = divideExactly(a - digit, b);
        quotient && isRemainder(digit))
      return *quotient;

  // What divides evenly leaves the quotient.
  if (!b.getConstant()) {
    IndexExpr whole = divideTerms(a, b);
    IndexExpr rest = a - multiply(whole, b);
    if (isRemainder(rest))
      return whole;
    return isAtMost(1, b) && getMagnitude(rest) <= kLargestDividedPart
               ? whole + intern({Kind::Quotient, {rest, b}})
               : intern({Kind::Quotient, {a, b}});
  }
  int64_t divisor = b.getConstantTerm();
  IndexExpr whole = llvm::divideFloorSigned(a.getConstantTerm(), divisor);
  for (IndexExpr::Term term : a.getTerms())
    if (term.factor % divisor == 0)
      whole = whole + IndexExpr(term).divideEach(divisor);
  IndexExpr rest = a - whole * divisor;
  if (isRemainder(rest))
    return whole;
  if (getMagnitude(rest) > kLargestDividedPart) {
    whole = 0;
    rest = a;
  }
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

std::optional<IndexExpr> IndexAlgebra::getStride(const IndexExpr &expr,
                                                 const IndexExpr &coordinate) {
  llvm::SmallBitVector moving = getCoordinates(coordinate);
  auto varies = [&](const IndexExpr &part) {
    return getCoordinates(part).any();
  };
  IndexExpr stride;
  for (auto [unknown, factor] : expr.getTerms()) {
    if (!unknowns[unknown].coordinates.anyCommon(moving))
      continue;
    SmallVector<IndexExpr, 2> factors = getFactors(unknown);
    if (llvm::count_if(factors, varies) != 1 ||
        !llvm::is_contained(factors, coordinate))
      return std::nullopt;
    llvm::erase(factors, coordinate);
    stride = stride + multiply(factors) * factor;
  }
  return stride;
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
    if (unknown.value || unknown.kind == Kind::Coordinate)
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
    if (unknown.kind == Kind::Product) {
      std::optional<int64_t> product = 1;
      for (int64_t factor : operands)
        product = product ? multiplyIfSmall(*product, factor) : product;
      return product;
    }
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
    Kind kind = unknowns[unknown].kind;
    return kind == Kind::Counter || kind == Kind::Coordinate ? 0 : kTypicalSize;
  });
  return static_cast<double>(
      std::max<int64_t>(value.value_or(kTypicalSize), 1));
}
