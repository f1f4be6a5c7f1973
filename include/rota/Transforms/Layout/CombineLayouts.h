//===- CombineLayouts.h - Chains of relayout ops ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_LAYOUT_COMBINELAYOUTS_H
#define ROTA_TRANSFORMS_LAYOUT_COMBINELAYOUTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

struct CombineOptions {
  /// If there are any, the only values at which a chain may start.
  DenseSet<Value> starts = {};
  /// Lets a chain start at any value.
  bool anywhere = false;
  /// Leaves a chain of views alone, unless it would have to be copied.
  bool keepViews = false;
  /// Leaves alone the ops in parallel loops.
  bool skipParallel = false;
};

/// Folds each chain in `scope` that consumes a function argument or a loaded
/// buffer. Returns the gathers.
SmallVector<Operation *> combineSourceLayouts(RewriterBase &rewriter,
                                              Operation *scope,
                                              const CombineOptions &options);

struct CombinedResults {
  SmallVector<Operation *> scatters;
  /// The gathers that write what the scatters do not.
  SmallVector<Operation *> paddings;
};

/// Folds each chain in `scope` that produces a returned or stored value, or one
/// that a forall inserts.
CombinedResults combineResultLayouts(RewriterBase &rewriter, Operation *scope,
                                     const CombineOptions &options);

/// Whether `op` lies in an `scf.forall` or in GPU code.
bool isInParallelCode(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_COMBINELAYOUTS_H
