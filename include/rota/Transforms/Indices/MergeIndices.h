//===- MergeIndices.h - One value for equal indices -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_INDICES_MERGEINDICES_H
#define ROTA_TRANSFORMS_INDICES_MERGEINDICES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Replaces each index computed in `scope` with a constant or an earlier index,
/// where the two are provably equal.
void mergeIndices(RewriterBase &rewriter, Operation *scope);

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_MERGEINDICES_H
