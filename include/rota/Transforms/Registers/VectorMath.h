//===- VectorMath.h - Functions on vectors ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_REGISTERS_VECTORMATH_H
#define ROTA_TRANSFORMS_REGISTERS_VECTORMATH_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Replaces `exp`, `log`, `tanh` and `erf` on vectors of up to 32 bits with
/// arithmetic, and small powers with products. docs/cpu.md has the bounds.
void populateVectorMathPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_REGISTERS_VECTORMATH_H
