//===- VectorPatterns.h - Register tiles ------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_VECTORPATTERNS_H
#define ROTA_TRANSFORMS_CPU_VECTORPATTERNS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Removes the stores, loads and selects that masked vectorization leaves
/// around an accumulator.
void populateSimplifyTransfersPatterns(RewritePatternSet &patterns);

/// Turns `a * b + c` on float vectors into `vector.fma`.
void populateFuseMultiplyAddPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_VECTORPATTERNS_H
