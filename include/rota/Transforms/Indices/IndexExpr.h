//===- IndexExpr.h - A linear sum of unknowns -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_INDICES_INDEXEXPR_H
#define ROTA_TRANSFORMS_INDICES_INDEXEXPR_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace rota {

/// A constant plus multiples of the unknowns of an `IndexAlgebra`. The form is
/// canonical, so equal sums compare equal.
class IndexExpr {
public:
  struct Term {
    unsigned unknown;
    int64_t factor;

    bool operator==(const Term &) const = default;
  };

  IndexExpr(int64_t constant = 0) : constant(constant) {}
  explicit IndexExpr(Term term) : terms{term} {}

  /// In the order of their unknowns. No factor is zero.
  ArrayRef<Term> getTerms() const { return terms; }
  int64_t getConstantTerm() const { return constant; }
  int64_t getFactor(unsigned unknown) const;

  std::optional<int64_t> getConstant() const {
    return terms.empty() ? std::optional(constant) : std::nullopt;
  }

  /// The greatest common divisor of the factors, or 0.
  int64_t getCommonFactor() const;

  /// Whether the product with `factor` stays far from overflowing.
  bool canScale(int64_t factor) const;

  /// Divides each factor and the constant, rounding down.
  IndexExpr divideEach(int64_t divisor) const;

  friend IndexExpr operator+(const IndexExpr &a, const IndexExpr &b);
  friend IndexExpr operator*(IndexExpr expr, int64_t factor);
  friend IndexExpr operator-(const IndexExpr &a, const IndexExpr &b) {
    return a + b * -1;
  }
  bool operator==(const IndexExpr &) const = default;

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's spelling.
  friend llvm::hash_code hash_value(const IndexExpr &expr) {
    llvm::hash_code hash = llvm::hash_value(expr.constant);
    for (Term term : expr.terms)
      hash = llvm::hash_combine(hash, term.unknown, term.factor);
    return hash;
  }

private:
  SmallVector<Term, 2> terms;
  int64_t constant = 0;
};

IndexExpr operator+(const IndexExpr &a, const IndexExpr &b);
IndexExpr operator*(IndexExpr expr, int64_t factor);

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_INDEXEXPR_H
