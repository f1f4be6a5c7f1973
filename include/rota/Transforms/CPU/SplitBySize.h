//===- SplitBySize.h - Two versions of a tile -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H
#define ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

llvm::Error checkSplitBySize(linalg::LinalgOp tile, int64_t dim);

/// Puts each tile, with the linalg ops that compute its operands, into the else
/// branch of an `scf.if` on whether loop `dim` has at most `limit` iterations.
/// Returns the tiles' twins in the other branches.
SmallVector<Operation *> splitBySize(RewriterBase &rewriter,
                                     ArrayRef<linalg::LinalgOp> tiles,
                                     int64_t dim, int64_t limit);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H
