//===- Versions.h - Choices at run time -------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_VERSIONS_H
#define ROTA_TRANSFORMS_STRUCTURED_VERSIONS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/Error.h"

namespace rota {

llvm::Error checkVersions(Operation *op, OpFoldResult condition);

/// Puts `op` and the rest of its block in both branches of an `scf.if`. Returns
/// the copy of `op` that runs unless `condition` is 0; `op` runs otherwise.
Operation *makeVersions(RewriterBase &rewriter, Operation *op,
                        OpFoldResult condition);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_VERSIONS_H
