//===- Prefetch.h - Fetching a window early ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_PREFETCH_H
#define ROTA_TRANSFORMS_CPU_PREFETCH_H

#include "rota/Transforms/Refusal.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

struct PrefetchRequest {
  int64_t operandNumber;
  /// The window starts at `offsets` from the operand's first element.
  SmallVector<int64_t> offsets, sizes;
  int64_t locality;
  int64_t cacheLineBytes;
};

llvm::Error checkPrefetch(Operation *op, const PrefetchRequest &request);

/// Prefetches each cache line of the window, just before `op`.
void insertPrefetches(RewriterBase &rewriter, Operation *op,
                      const PrefetchRequest &request);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_PREFETCH_H
