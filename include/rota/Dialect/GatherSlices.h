//===- GatherSlices.h - A part of a gather, on its own ----------*- C++ -*-===//

#ifndef ROTA_DIALECT_GATHERSLICES_H
#define ROTA_DIALECT_GATHERSLICES_H

#include "rota/Dialect/RelayoutOps.h"

namespace rota {

/// Gathers into `dest` the elements that `whole` has from `origin` on.
GatherOp gatherTile(OpBuilder &builder, GatherOp whole,
                    ArrayRef<OpFoldResult> origin, Value dest);

/// Whether `op` is a gather that has only tensors and padding values to read,
/// and skips nothing. Any part of it can be computed anywhere later.
bool isSelfContainedGather(Operation *op);

/// The self-contained gather that `tensor` comes from through slices and casts
/// alone, or null.
GatherOp findSlicedGather(Value tensor);

/// Gathers the elements of such a `slice` straight into `dest`, whose dimension
/// `i` is the slice's `layout[i]`. An empty `layout` keeps their order.
GatherOp gatherSlice(OpBuilder &builder, Value slice, Value dest,
                     ArrayRef<int64_t> layout = {});

} // namespace rota

#endif // ROTA_DIALECT_GATHERSLICES_H
