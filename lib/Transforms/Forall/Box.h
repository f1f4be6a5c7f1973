//===- Box.h - The geometry of slices ---------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_BOX_H
#define ROTA_LIB_TRANSFORMS_FORALL_BOX_H

#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace rota {

/// The indices that a slice takes along one dimension.
struct Span {
  IndexExpr offset, size, stride = 1;

  bool operator==(const Span &) const = default;
};

/// A span for each dimension of a tensor.
using Box = SmallVector<Span, 0>;

Box readBox(IndexAlgebra &algebra, OffsetSizeAndStrideOpInterface slice);
Box readWholeBox(IndexAlgebra &algebra, Value tensor);

SmallVector<IndexExpr> getSizes(const Box &box);
/// Whether `box` is computed from a value that passes `test`.
bool dependsOn(const IndexAlgebra &algebra, ArrayRef<Span> box,
               function_ref<bool(Value)> test);
bool isDense(const Box &box);

/// Whether each stride is a positive constant, as `getHull` and `clip` need.
bool hasPlainStrides(const Box &box);

/// The least dense box around `box`.
Box getHull(IndexAlgebra &algebra, Box box);

bool contains(IndexAlgebra &algebra, const Box &outer, const Box &inner);
bool areDisjoint(IndexAlgebra &algebra, const Box &a, const Box &b);

/// Where `inner` lies in a slice that takes `outer`, which contains it.
Box getRelativeBox(const Box &outer, Box inner);

/// What a tile has in common with a dense window, as seen from each.
struct Overlap {
  Box inTile, inWindow;
};
Overlap clip(IndexAlgebra &algebra, const Box &tile, const Box &window);

/// How the boxes of all iterations of a loop lie on a tensor.
struct Coverage {
  bool isComplete = false;
  /// No element is in two boxes.
  bool isDisjoint = false;
};
Coverage getCoverage(IndexAlgebra &algebra, LoopLikeOpInterface loop,
                     ArrayRef<Box> boxes, Value tensor);

/// A span that is the cell `counter` of a row of cells, or the front of it.
struct Cells {
  /// The dimension of the loop that steps through the cells.
  unsigned loopDim;
  IndexExpr start;
  int64_t width;
};
std::optional<Cells> matchCells(IndexAlgebra &algebra, LoopLikeOpInterface loop,
                                const Span &span);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_BOX_H
