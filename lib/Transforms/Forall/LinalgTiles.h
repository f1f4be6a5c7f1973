//===- LinalgTiles.h - One tile of a linalg op ------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_LINALGTILES_H
#define ROTA_LIB_TRANSFORMS_FORALL_LINALGTILES_H

#include "Tiles.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// Refuses an `op` that is not on tensors, has side effects, or whose tiles
/// would not read slices.
llvm::Error checkTilable(linalg::LinalgOp op);

/// The iterations that touch the dense `box` of `operand`, whose indexing map
/// must be a projected permutation.
Box getIterations(IndexAlgebra &algebra, OpOperand &operand, const Box &box);

/// What those `iterations` touch of `operand`.
Box getOperandBox(IndexAlgebra &algebra, OpOperand &operand,
                  const Box &iterations);

/// A copy of `op` that runs only `iterations`, on what `getTile` gives for each
/// tensor operand.
Operation *
createLinalgTile(TileBuilder &tiles, linalg::LinalgOp op, const Box &iterations,
                 function_ref<Value(OpOperand &, const Box &)> getTile);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_LINALGTILES_H
