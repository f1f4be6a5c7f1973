//===- Costs.h - Estimates for the budget -----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_COSTS_H
#define ROTA_LIB_TRANSFORMS_FORALL_COSTS_H

#include "Box.h"

namespace rota {

/// Adds up the shared memory that a rewrite needs.
class SharedBytes {
public:
  /// A tensor that all threads of the team around `loop` share.
  void addShared(IndexAlgebra &algebra, Operation *loop, const Box &box,
                 Type elementType);
  /// A temporary in the body of `parent`, which counts if that is a team's.
  void addTemporary(IndexAlgebra &algebra, Operation *parent, const Box &box,
                    Type elementType);
  /// What the ops in `loop` take already.
  void addContents(Operation *loop);

  /// None, if a size has no bound.
  std::optional<int64_t> total = 0;
};

/// About how many times `op` runs each time that `loop` around it does.
double estimateRuns(IndexAlgebra &algebra, Operation *op, Operation *loop);

double estimateProduct(const IndexAlgebra &algebra,
                       ArrayRef<IndexExpr> factors);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_COSTS_H
