//===- IndexMap.h - Where each element comes from or goes -------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_INDEXMAP_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_INDEXMAP_H

#include "rota/Transforms/Indices/Substitution.h"

namespace rota {

using Index = SmallVector<IndexExpr, 0>;

/// One choice of a gather or a scatter, as formulas.
struct Case {
  /// The case holds where none of these is negative, and no earlier case holds.
  Index conditions = {};
  /// A tensor or a memref, a padding value, or null to skip the element.
  OpFoldResult target = nullptr;
  Index index = {};

  /// The target, if it has elements to index.
  Value getShaped() const;
  bool operator==(const Case &) const = default;
};

/// The last has no condition.
using Cases = SmallVector<Case, 0>;

Index createCoordinates(IndexAlgebra &algebra, ArrayRef<IndexExpr> sizes);

/// The position of `index` in row-major order.
IndexExpr linearize(IndexAlgebra &algebra, ArrayRef<IndexExpr> index,
                    ArrayRef<IndexExpr> sizes);
Index delinearize(IndexAlgebra &algebra, IndexExpr position,
                  ArrayRef<IndexExpr> sizes);

/// Calls `visit` on each condition and each index of `cases`.
void forEachFormula(Cases &cases, function_ref<void(IndexExpr &)> visit);

/// Drops the conditions that always hold, and the cases that never do or that
/// make no difference.
void prune(IndexAlgebra &algebra, Cases &cases);

/// Gives the cases that take the place of one, or none if it is final.
using Expand = function_ref<Cases(const Case &)>;

/// Expands each of `cases` until it is final. Meanwhile, the algebra knows that
/// the case holds and that its index is in bounds. Once there are many cases
/// that read tensors, the remaining ones are final.
Cases compose(IndexAlgebra &algebra, Cases cases, Expand expand);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_INDEXMAP_H
