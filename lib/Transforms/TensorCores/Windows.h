//===- Windows.h - Slices that stay in memory -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_WINDOWS_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_WINDOWS_H

#include "FragmentPlan.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {

struct Window {
  /// The tensor from outside the loop that it is a part of.
  Value root;
  SmallVector<IndexExpr> offsets, sizes;
};

/// Whether `tensor` is a window of the plan's loop, and not a tile.
bool isWindow(const FragmentPlan &plan, Value tensor);

Window readWindow(FragmentPlan &plan, Value tensor);

bool areEqual(const IndexAlgebra &algebra, const IndexExpr &a,
              const IndexExpr &b);

/// Whether `window` has `padded` elements along `dim`, unless `limit` cuts it
/// short.
bool endsOnlyAt(IndexAlgebra &algebra, const Window &window, unsigned dim,
                int64_t padded, const IndexExpr &limit);

/// Adds the store of `insert`'s tile, whose sides the plan has.
llvm::Error planStore(FragmentPlan &plan, tensor::ParallelInsertSliceOp insert);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_WINDOWS_H
