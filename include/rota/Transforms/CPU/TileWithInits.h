//===- TileWithInits.h - Tiling with the fill -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_TILEWITHINITS_H
#define ROTA_TRANSFORMS_CPU_TILEWITHINITS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

struct TileRequest {
  /// One for each leading loop of the op. The attribute 0 leaves it whole.
  SmallVector<OpFoldResult> sizes;
  /// One `scf.forall`, instead of an `scf.for` for each tiled loop.
  bool isParallel;
  /// Also tile the producers of the inputs that no two tiles share.
  bool fusesInputs;
};

struct TiledOp {
  Operation *tile;
  SmallVector<Operation *> loops;
};

/// Whether each tile of `op` reads and writes slices of its operands.
bool hasSliceableOperands(linalg::LinalgOp op);

llvm::Error checkTile(linalg::LinalgOp op, const TileRequest &request);

/// Parallel tiles that each compute `width` neighbouring elements.
llvm::Expected<TileRequest> planElementTiles(linalg::LinalgOp op,
                                             int64_t width);

/// Tiles `op`. Where each tile has its own part of the destinations, it also
/// tiles the linalg ops and gathers that compute them.
TiledOp tileWithInits(RewriterBase &rewriter, linalg::LinalgOp op,
                      const TileRequest &request);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_TILEWITHINITS_H
