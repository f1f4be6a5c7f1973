//===- Views.h - Tiles through reshapes and slices --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_VIEWS_H
#define ROTA_LIB_TRANSFORMS_FORALL_VIEWS_H

#include "Tiles.h"

namespace rota {

bool isReshape(Operation *op);

/// Whether `op` is a reshape, a slice, or a cast between ranked tensors.
bool isView(Operation *op);

/// The same elements, on both sides of a view.
struct ViewedBox {
  Box inSource, inResult;
};

/// A box that contains the dense `box` of the result of `view`, and is a slice
/// of its source too.
ViewedBox widenInResult(IndexAlgebra &algebra, Operation *view, const Box &box);

/// Likewise, from the source of a `reshape`.
ViewedBox widenInSource(IndexAlgebra &algebra, Operation *reshape,
                        const Box &box);

/// Where `inner` of a slice that takes `outer` lies in the sliced tensor.
Box compose(IndexAlgebra &algebra, Box outer,
            const llvm::SmallBitVector &droppedDims, const Box &inner);

/// Regroups the dimensions of `tile` as `reshape` or its inverse does, so that
/// it gets the sizes of `box`.
Value reshapeTile(TileBuilder &tiles, Operation *reshape, const Tile &tile,
                  const Box &box);

/// A tile of the result of `view` that contains `box`, made from its source.
Tile createViewTile(TileBuilder &tiles, Operation *view, const Box &box);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_VIEWS_H
