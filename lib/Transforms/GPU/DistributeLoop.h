//===- DistributeLoop.h - A forall as one worker's part ---------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_DISTRIBUTELOOP_H
#define ROTA_LIB_TRANSFORMS_GPU_DISTRIBUTELOOP_H

#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Deals the iterations along some dimensions of a forall to workers.
struct Deal {
  /// The dimension that varies fastest is last.
  SmallVector<unsigned> dims;
  /// The running worker, and how many there are.
  OpFoldResult worker, workers;
  /// Whether there are known to be just as many workers as iterations.
  bool isExact = false;
};

/// The number of iterations along `dims`, computed at `builder`.
OpFoldResult createTripCount(OpBuilder &builder, scf::ForallOp loop,
                             ArrayRef<unsigned> dims);

/// Whether a worker may get several iterations.
bool mayRepeat(scf::ForallOp loop, const Deal &deal);

/// Replaces `loop` with the running worker's iterations. Each dimension is in
/// one of `deals`.
void distributeLoop(RewriterBase &rewriter, scf::ForallOp loop,
                    ArrayRef<Deal> deals);

/// The same, but all workers run the body equally often, and not at all if the
/// loop has no iteration. `prepareBody` is called before the body moves, with
/// the condition under which a worker has an iteration, or null if each has.
void distributeInRounds(RewriterBase &rewriter, scf::ForallOp loop,
                        const Deal &deal,
                        function_ref<void(Value hasWork)> prepareBody);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_DISTRIBUTELOOP_H
