//===- VectorReductions.h - Reductions that stock MLIR misses ---*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_VECTORREDUCTIONS_H
#define ROTA_TRANSFORMS_FINISH_VECTORREDUCTIONS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Rewrites the contractions that the stock patterns leave or get wrong, as a
/// product and a reduction. Also rewrites masked reductions of indices.
void populateVectorReductionPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_VECTORREDUCTIONS_H
