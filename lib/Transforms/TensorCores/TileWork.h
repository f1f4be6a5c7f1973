//===- TileWork.h - Other work on fragments ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_TILEWORK_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_TILEWORK_H

#include "Lanes.h"

namespace rota {

/// A tensor of the old loop, as the new code has it.
struct PlacedTensor {
  SmallVector<OpFoldResult> sizes;
  /// For a window: the outer tensor, its buffer, and the place in those.
  Value root = nullptr, buffer = nullptr;
  SmallVector<OpFoldResult> offsets = {};
  /// For a tile. One that nothing has written has no values.
  Fragments fragments = {};
};

/// The thread's elements of `tensor`, which `map` indexes from `loops`. In a
/// window's padding they repeat its last row and column.
Fragments readFragments(ThreadCode &code, const Lanes &lanes,
                        const PlacedTensor &tensor, Type element, AffineMap map,
                        ArrayRef<Side> loops);

/// The same, as the `element`s that they are.
Value readElement(ThreadCode &code, const Fragments &fragments, int64_t row,
                  int64_t column, Type element);

/// Sets the columns from `size` on to zero.
void clearPadding(ThreadCode &code, const Lanes &lanes, Fragments &fragments,
                  Side columns, OpFoldResult size);

/// Runs an elementwise op, or a reduction along the columns, on the thread's
/// elements. `operands` has those that the body reads; `extents` the loops'
/// sizes; and `outer` the values that it takes from around it.
SmallVector<Fragments> runOnFragments(ThreadCode &code, const Lanes &lanes,
                                      linalg::LinalgOp op,
                                      ArrayRef<Fragments> operands,
                                      ArrayRef<OpFoldResult> extents,
                                      IRMapping &outer);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_TILEWORK_H
