//===- UnrollVectors.h - Native-width vectors -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_UNROLLVECTORS_H
#define ROTA_TRANSFORMS_CPU_UNROLLVECTORS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// How many of the widest vector element inside `scope` fit in a register.
int64_t getNativeLanes(Operation *scope, int64_t vectorBytes);

llvm::Error checkUnrollVectors(Operation *scope, int64_t lanes);

/// Splits the vectors inside `scope` into 1-D vectors of at most `lanes`
/// elements: in transfers, elementwise ops, broadcasts, `scf.for` and `scf.if`.
/// Other ops get their vectors put together again.
void unrollVectors(RewriterBase &rewriter, Operation *scope, int64_t lanes);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_UNROLLVECTORS_H
