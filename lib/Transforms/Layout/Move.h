//===- Move.h - How a relayout op moves elements ----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_MOVE_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_MOVE_H

#include "Embedding.h"

namespace rota {

struct Move {
  struct Source {
    OpFoldResult tensor;
    Embedding embedding;
  };
  /// A fill has none, and only a concat has several.
  SmallVector<Source, 1> sources;
  /// Else each source is a part of the result.
  bool resultIsPart = true;
  /// What the rest of the result holds: a padding value, or the same element of
  /// a tensor. Null where there is no rest, or it holds nothing.
  OpFoldResult rest = nullptr;
  bool hasRest = false;

  /// Where the result's element at `index` comes from.
  Cases pull(IndexAlgebra &algebra, ArrayRef<IndexExpr> index) const;

  /// Where the only source's element at `index` goes, if anywhere.
  Case push(IndexAlgebra &algebra, ArrayRef<IndexExpr> index) const;

  /// Whether there is one source, and no element is sure to go to two places.
  bool canPush() const;

  /// Whether the result has each element of one source once, and no other.
  bool isBijection() const;
};

/// Nothing, unless `op` only moves or repeats elements, on plain tensors.
std::optional<Move> describeMove(IndexAlgebra &algebra, Operation *op);

/// Whether `op` makes a view, and so moves nothing in memory.
bool isTensorView(Operation *op);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_MOVE_H
