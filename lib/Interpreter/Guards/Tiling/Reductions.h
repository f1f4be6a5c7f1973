//===- Reductions.h - What a reduction does not survive ---------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONS_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONS_H

#include "Tiling.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// Whether `loop` is a reduction whose iterations all update the same elements
/// of `init`.
bool accumulatesAlong(OpOperand &init, unsigned loop);

/// Whether the body of `op` reads an element or an index that moves with
/// `loop`.
bool readsAlong(linalg::LinalgOp op, unsigned loop);

/// The iteration whose values outlast those of `point`. It is another one only
/// in a reduction that ignores its accumulators, where the last write wins.
Point getLastingPoint(linalg::LinalgOp op, ArrayRef<int64_t> extents,
                      Point point);

/// Refuses tiles that run in parallel and update the same elements. Along
/// `privateLoops`, each tile has an accumulator of its own.
llvm::Error checkParallelTiles(const Tiling &tiling,
                               ArrayRef<int64_t> privateLoops = {});

/// Refuses tiles that hold only a part of what a softmax normalizes.
llvm::Error checkSoftmaxTiles(const Tiling &tiling);

/// Refuses to fuse the producer of an init into a loop that accumulates in it.
llvm::Error checkFusedInits(const Tiling &tiling);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_REDUCTIONS_H
