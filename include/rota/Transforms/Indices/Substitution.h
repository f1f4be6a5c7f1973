//===- Substitution.h - Formulas in new coordinates -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_INDICES_SUBSTITUTION_H
#define ROTA_TRANSFORMS_INDICES_SUBSTITUTION_H

#include "rota/Transforms/Indices/IndexAlgebra.h"

namespace rota {

/// Rewrites formulas with some coordinates replaced, and simplifies them anew.
class Substitution {
public:
  /// Gives the new value of a quotient, from its rewritten operands.
  using Divide =
      std::function<IndexExpr(const IndexExpr &a, const IndexExpr &b)>;

  /// A coordinate that is a constant stays as it is. `divide` sees each
  /// quotient that depends on `coordinates` once, the innermost first.
  Substitution(IndexAlgebra &algebra, ArrayRef<IndexExpr> coordinates,
               ArrayRef<IndexExpr> values, Divide divide = nullptr);

  IndexExpr operator()(const IndexExpr &expr);

private:
  IndexExpr rewriteUnknown(unsigned number);

  IndexAlgebra &algebra;
  Divide divide;
  llvm::SmallBitVector replaced;
  DenseMap<unsigned, IndexExpr> rewritten;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_SUBSTITUTION_H
