//===- Costs.h - Estimates for the budget -----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_COSTS_H
#define ROTA_LIB_TRANSFORMS_FORALL_COSTS_H

#include "Box.h"
#include "rota/Transforms/Forall/FusionBudget.h"

namespace rota {

/// Adds up the memory that a rewrite needs.
class TileCounter {
public:
  /// A tensor that all threads of the team around `loop` share.
  void addShared(IndexAlgebra &algebra, Operation *loop, const Box &box,
                 Type elementType);
  /// A temporary in the body of `parent`.
  void addTemporary(IndexAlgebra &algebra, Operation *parent, const Box &box,
                    Type elementType);
  /// The shared memory that the ops in `loop` take already.
  void addContents(Operation *loop);

  TileBytes total;

private:
  int64_t measure(IndexAlgebra &algebra, const Box &box, Type elementType);
};

/// About how many times `op` runs each time that `loop` around it does.
double estimateRuns(IndexAlgebra &algebra, Operation *op, Operation *loop);

double estimateProduct(const IndexAlgebra &algebra,
                       ArrayRef<IndexExpr> factors);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_COSTS_H
