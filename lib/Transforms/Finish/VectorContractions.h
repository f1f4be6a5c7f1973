//===- VectorContractions.h - Contractions of any kind ----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_VECTORCONTRACTIONS_H
#define ROTA_TRANSFORMS_FINISH_VECTORCONTRACTIONS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Rewrites the contractions that the stock patterns leave or get wrong, as a
/// product and a reduction.
void populateVectorContractionPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_VECTORCONTRACTIONS_H
