//===- Fusion.h - Fusing and hoisting foralls -------------------*- C++ -*-===//
//
// Each function here only reads the IR. It refuses, or returns the edit.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TRANSFORMS_FORALL_FUSION_H
#define ROTA_TRANSFORMS_FORALL_FUSION_H

#include "rota/Transforms/Forall/FusionBudget.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/FunctionExtras.h"

namespace rota {

/// Runs once, before anything else changes the IR, and returns the loop that it
/// leaves. It erases no op before the first that it was planned for, and may
/// leave unused ones.
using ForallEdit = llvm::unique_function<scf::ForallOp(RewriterBase &)>;

/// Moves the work of `producer` into the later loop `consumer`.
llvm::Expected<ForallEdit> planForallFusion(scf::ForallOp producer,
                                            scf::ForallOp consumer,
                                            FusionBudget &budget);

/// Swaps `loop` with the `scf.for` directly around it.
llvm::Expected<ForallEdit> planHoist(scf::ForallOp loop, FusionBudget &budget);

/// Has `loop` compute the tiles of `producer` that it reads or starts from.
llvm::Expected<ForallEdit> planProducerFusion(Operation *producer,
                                              scf::ForallOp loop,
                                              FusionBudget &budget);

/// Has `loop` apply `consumer` to each tile that it writes.
llvm::Expected<ForallEdit> planConsumerFusion(scf::ForallOp loop,
                                              Operation *consumer,
                                              FusionBudget &budget);

/// Makes one thread loop of `warps` and the lane loop in it.
llvm::Expected<ForallEdit> planLaneMerge(scf::ForallOp warps);

/// Erases the unused ops in `scope`, and merges the equal ones in its foralls.
void cleanUpAfterEdits(RewriterBase &rewriter, Operation *scope);

} // namespace rota

#endif // ROTA_TRANSFORMS_FORALL_FUSION_H
