//===- VectorAccesses.h - Accesses that stock MLIR misses -------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_VECTORACCESSES_H
#define ROTA_TRANSFORMS_FINISH_VECTORACCESSES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Rewrites the vector loads, stores, gathers and scatters that the conversion
/// to LLVM rejects or gets wrong: those of rank above 1, and those on strided
/// buffers.
void populateVectorAccessPatterns(RewritePatternSet &patterns);

/// Turns a load or store through `vector.type_cast` into one on its source.
/// LLVM would pad the vector's rows, and expect them to be aligned.
void populateTypeCastPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_VECTORACCESSES_H
