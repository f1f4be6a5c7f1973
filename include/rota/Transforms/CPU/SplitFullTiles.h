//===- SplitFullTiles.h - Full and edge tiles -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H
#define ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// The loop whose last iteration cuts `tile` short along `dim`, or null if the
/// tile's size there is constant.
llvm::Expected<scf::ForOp> findRaggedLoop(linalg::LinalgOp tile, int64_t dim);

/// Moves the short iteration of `loop` to a copy after it, and returns that
/// copy's twins of `tiles`. Returns none if no iteration is short.
SmallVector<Operation *> splitFullTiles(RewriterBase &rewriter, scf::ForOp loop,
                                        ArrayRef<Operation *> tiles);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_SPLITFULLTILES_H
