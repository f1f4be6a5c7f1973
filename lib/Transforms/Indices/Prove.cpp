//===- Prove.cpp - Bounds of formulas -------------------------------------===//

#include "rota/Transforms/Indices/IndexAlgebra.h"

using namespace rota;

/// Each minimum splits a proof into cases. This many steps end it.
static constexpr unsigned kProofSteps = 512;
/// A step on a long sum counts as several.
static constexpr unsigned kTermsInStep = 4;
/// A proof combines this many facts at most.
static constexpr unsigned kFactsInProof = 3;

/// Replaces one unknown after another with its bound. The youngest goes first,
/// so that the older ones in its bound can still cancel.
std::optional<int64_t> IndexAlgebra::getLowerBound(const IndexExpr &expr,
                                                   unsigned &fuel) const {
  if (expr.getConstant())
    return expr.getConstant();
  if (fuel == 0)
    return std::nullopt;
  fuel -= std::min<size_t>(fuel, 1 + expr.getTerms().size() / kTermsInStep);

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
  case Kind::Coordinate:
  case Kind::Counter:
    return boundWith(isAdded ? 0 : unknown.operands.back() - 1);
  case Kind::Product:
  case Kind::Quotient: {
    // Whatever its divisor, a quotient has the sign of its numerator.
    bool isNatural =
        isAdded && llvm::all_of(ArrayRef(unknown.operands)
                                    .drop_back(unknown.kind == Kind::Quotient),
                                [&](const auto &operand) {
                                  return getLowerBound(operand, fuel) >= 0;
                                });
    return isNatural ? boundWith(0) : std::nullopt;
  }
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

/// Subtracts a fact that cancels the youngest unknown, and tries again.
bool IndexAlgebra::isNatural(const IndexExpr &expr, unsigned factsLeft,
                             unsigned &fuel) const {
  if (expr.getConstant())
    return expr.getConstantTerm() >= 0;
  IndexExpr::Term youngest = expr.getTerms().back();
  for (const IndexExpr &fact : llvm::reverse(getRecentFacts())) {
    IndexExpr::Term term = fact.getTerms().back();
    if (factsLeft == 0 || fuel == 0)
      break;
    if (term.unknown != youngest.unknown ||
        (term.factor > 0) != (youngest.factor > 0) ||
        !expr.canScale(term.factor) || !fact.canScale(youngest.factor))
      continue;
    --fuel;
    if (isNatural(expr * std::abs(term.factor) -
                      fact * std::abs(youngest.factor),
                  factsLeft - 1, fuel))
      return true;
  }
  unsigned steps = factsLeft == kFactsInProof ? kProofSteps : kProofSteps / 32;
  return getLowerBound(expr, steps) >= 0;
}

bool IndexAlgebra::isAtMost(const IndexExpr &a, const IndexExpr &b) const {
  unsigned fuel = kProofSteps / 32;
  return isNatural(b - a, kFactsInProof, fuel);
}

std::optional<int64_t>
IndexAlgebra::getUpperBound(const IndexExpr &expr) const {
  unsigned fuel = kProofSteps;
  std::optional<int64_t> bound = getLowerBound(0 - expr, fuel);
  return bound ? std::optional(-*bound) : std::nullopt;
}
