//===- Spread.h - Plain ops as foralls --------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_SPREAD_H
#define ROTA_LIB_TRANSFORMS_GPU_SPREAD_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// Whether `op` has iterations that threads can share: a linalg op or a copy on
/// buffers, or a parallel loop with no mapping and no results.
bool canSpread(Operation *op);

/// Replaces `op` with a forall whose last dimension runs along memory.
scf::ForallOp spread(RewriterBase &rewriter, Operation *op);

/// Moves the ops from `first` to `last` into a forall of one iteration.
scf::ForallOp wrapInForall(RewriterBase &rewriter, Operation *first,
                           Operation *last);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_SPREAD_H
