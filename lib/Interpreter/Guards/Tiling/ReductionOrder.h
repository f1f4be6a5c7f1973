//===- ReductionOrder.h - Reductions that need their order ------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONORDER_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONORDER_H

#include "Tiling.h"

namespace rota {

/// A loop of a new nest. It goes through the op's `loop` in steps of `step`.
struct NestLevel {
  int64_t loop, step;
};

/// The loops over the tiles, permuted by `interchange`, then those in a tile.
SmallVector<NestLevel> getTiledNest(const Tiling &tiling,
                                    ArrayRef<int64_t> interchange = {});

/// Refuses if `op` gives other values in the order of `nest`. Rounding does not
/// count.
llvm::Error checkReductionOrder(Operation *op, ArrayRef<int64_t> extents,
                                ArrayRef<NestLevel> nest);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONORDER_H
