//===- SplitFullTiles.h - Full and edge tiles -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H
#define ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

struct SplitTilesPlan {
  SmallVector<Operation *> tiles;
  /// The loop whose last iteration cuts a tile short. A tile of constant size
  /// has none.
  DenseMap<Operation *, scf::ForOp> raggedLoops;
};

struct SplitTiles {
  SmallVector<Operation *> full, edges;
};

llvm::Expected<SplitTilesPlan>
planSplitFullTiles(ArrayRef<linalg::LinalgOp> tiles, int64_t dim);

/// Moves the short iteration of each ragged loop to a copy after it. Every copy
/// of a tile is among the results.
SplitTiles splitFullTiles(RewriterBase &rewriter, const SplitTilesPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H
