//===- Normalize.h - Undoes front ends' splits ------------------*- C++ -*-===//
//
// The patterns leave kernels and parallel code as they are.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_NORMALIZE_H
#define ROTA_TRANSFORMS_STRUCTURED_NORMALIZE_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

void populateDropUnitDimsPatterns(RewritePatternSet &patterns);
void populateMoveReshapesPatterns(RewritePatternSet &patterns);
void populateFuseElementwisePatterns(RewritePatternSet &patterns);

/// Whether no kernel and no parallel loop holds `op`.
bool isUnscheduled(Operation *op);

/// Folds the transposes and broadcasts before `op`'s inputs into its maps.
LinalgOp absorbMoves(RewriterBase &rewriter, LinalgOp op);

/// Makes one loop of neighbours that every operand keeps together.
LinalgOp mergeLoops(RewriterBase &rewriter, LinalgOp op);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_NORMALIZE_H
