//===- TileGroup.h - Loops over tiles ---------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_TILEGROUP_H
#define ROTA_TRANSFORMS_STRUCTURED_TILEGROUP_H

#include "rota/Transforms/Structured/Loops.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

struct GroupRequest {
  /// Outermost first.
  SmallVector<int64_t> loops;
  SmallVector<OpFoldResult> sizes;
  /// One `scf.forall`, instead of an `scf.for` for each loop.
  bool isParallel = false;
  /// Only fills go along.
  bool isAlone = false;
  /// A loop that one tile covers is built all the same.
  bool keepsLoops = false;

  /// Puts first, with the size 1, each parallel loop that is not yet named. If
  /// `operand` is given, only those that index it.
  void addOtherLoops(Operation *op, OpOperand *operand);
};

llvm::Error checkTileGroup(Operation *op, const GroupRequest &request);

struct TiledGroup {
  Operation *tile;
  /// None for a loop that one tile covers.
  SmallVector<Operation *> loops;
};

/// Tiles `op` with all ops of its block that can go along.
TiledGroup tileGroup(RewriterBase &rewriter, Operation *op,
                     GroupRequest request);

/// The size of the tile that starts at `offset`.
OpFoldResult buildTileSize(OpBuilder &builder, Location loc, Value offset,
                           OpFoldResult step, OpFoldResult extent);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_TILEGROUP_H
