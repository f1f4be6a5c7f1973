//===- Substitution.cpp - Formulas in new coordinates ---------------------===//

#include "rota/Transforms/Indices/Substitution.h"

using namespace rota;

Substitution::Substitution(IndexAlgebra &algebra,
                           ArrayRef<IndexExpr> coordinates,
                           ArrayRef<IndexExpr> values, Divide divide)
    : algebra(algebra), divide(std::move(divide)) {
  for (auto [coordinate, value] : llvm::zip_equal(coordinates, values)) {
    for (IndexExpr::Term term : coordinate.getTerms()) {
      replaced |= algebra.unknowns[term.unknown].coordinates;
      rewritten[term.unknown] = value;
    }
  }
}

IndexExpr Substitution::operator()(const IndexExpr &expr) {
  IndexExpr sum = expr.getConstantTerm();
  for (auto [unknown, factor] : expr.getTerms())
    sum = sum + algebra.multiply(rewriteUnknown(unknown), factor);
  return sum;
}

IndexExpr Substitution::rewriteUnknown(unsigned number) {
  if (!algebra.unknowns[number].coordinates.anyCommon(replaced))
    return IndexExpr({number, 1});
  if (auto found = rewritten.find(number); found != rewritten.end())
    return found->second;

  using Kind = IndexAlgebra::Kind;
  IndexAlgebra::Unknown unknown = algebra.unknowns[number];
  for (IndexExpr &operand : unknown.operands)
    operand = (*this)(operand);
  IndexExpr value;
  if (unknown.kind == Kind::ConstantQuotient ||
      unknown.kind == Kind::Quotient) {
    IndexExpr a = unknown.operands[0];
    IndexExpr b =
        unknown.kind == Kind::Quotient ? unknown.operands[1] : unknown.number;
    value = divide ? divide(a, b) : algebra.floorDiv(a, b);
  } else if (unknown.kind == Kind::Product) {
    value = algebra.multiply(unknown.operands);
  } else if (unknown.kind == Kind::Min) {
    value = algebra.min(unknown.operands);
  } else {
    value = algebra.intern(unknown);
  }
  return rewritten[number] = value;
}
