//===- SplitBySize.h - Two versions of a tile -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H
#define ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

llvm::Error checkSplitBySize(linalg::LinalgOp tile, int64_t dim);

/// Puts `tile`, with the linalg ops that compute its operands, into the else
/// branch of an `scf.if` on whether loop `dim` has at most `limit` iterations.
/// Returns the tile's twin in the other branch.
Operation *splitBySize(RewriterBase &rewriter, linalg::LinalgOp tile,
                       int64_t dim, int64_t limit);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_SPLITBYSIZE_H
