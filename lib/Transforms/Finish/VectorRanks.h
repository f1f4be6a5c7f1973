//===- VectorRanks.h - Ops on vectors of several dimensions -----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_VECTORRANKS_H
#define ROTA_TRANSFORMS_FINISH_VECTORRANKS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// LLVM holds a vector of rank above 1 as an array of rows. Rewrites the ops
/// that do not convert on such an array: some elementwise ones, and extractions
/// and insertions at a dynamic position.
void populateVectorRankPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_VECTORRANKS_H
