//===- IndexExpr.cpp - A linear sum of unknowns ---------------------------===//

#include "rota/Transforms/Indices/IndexExpr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace rota;

int64_t IndexExpr::getFactor(unsigned unknown) const {
  const Term *term =
      llvm::find_if(terms, [&](Term term) { return term.unknown == unknown; });
  return term == terms.end() ? 0 : term->factor;
}

int64_t IndexExpr::getCommonFactor() const {
  int64_t common = 0;
  for (Term term : terms)
    if (common != 1)
      common = std::gcd(common, term.factor);
  return common;
}

bool IndexExpr::canScale(int64_t factor) const {
  auto fits = [&](int64_t number) {
    return !llvm::MulOverflow(number, factor, number) &&
           llvm::isInt<48>(number);
  };
  return fits(constant) &&
         llvm::all_of(terms, [&](Term term) { return fits(term.factor); });
}

IndexExpr IndexExpr::divideEach(int64_t divisor) const {
  IndexExpr quotient = llvm::divideFloorSigned(constant, divisor);
  for (auto [unknown, factor] : terms)
    if (int64_t part = llvm::divideFloorSigned(factor, divisor))
      quotient.terms.push_back({unknown, part});
  return quotient;
}

IndexExpr rota::operator+(const IndexExpr &a, const IndexExpr &b) {
  IndexExpr sum = a;
  sum.constant += b.constant;
  for (IndexExpr::Term term : b.terms) {
    auto *place = llvm::partition_point(sum.terms, [&](IndexExpr::Term other) {
      return other.unknown < term.unknown;
    });
    if (place == sum.terms.end() || place->unknown != term.unknown)
      sum.terms.insert(place, term);
    else if (place->factor == -term.factor)
      sum.terms.erase(place);
    else
      place->factor += term.factor;
  }
  return sum;
}

IndexExpr rota::operator*(IndexExpr expr, int64_t factor) {
  if (factor == 0)
    return 0;
  expr.constant *= factor;
  for (IndexExpr::Term &term : expr.terms)
    term.factor *= factor;
  return expr;
}
