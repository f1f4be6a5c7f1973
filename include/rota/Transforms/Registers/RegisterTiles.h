//===- RegisterTiles.h - Loops on registers ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_REGISTERS_REGISTERTILES_H
#define ROTA_TRANSFORMS_REGISTERS_REGISTERTILES_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

struct RegisterRequest {
  /// The innermost loops, outermost first, and a tile's size along each.
  SmallVector<int64_t> loops, sizes;
  /// The loop along which registers hold `lanes` elements, or -1.
  int64_t vectorLoop = -1, lanes = 1;
  /// Operands whose lines are fetched `distance` elements early.
  SmallVector<int64_t> prefetched;
  int64_t distance = 0;
};

/// Whether vectors can stand in for the scalars of `op`'s body.
bool canVectorize(LinalgOp op);

/// Whether each result of `op` is a sum, a maximum or the like of terms that
/// may come in any order.
bool canReorder(LinalgOp op);

/// Refuses what no request could put in registers.
llvm::Error checkRegisterForm(LinalgOp op);
llvm::Error checkRegisterTiles(LinalgOp op, const RegisterRequest &request);

/// Replaces `op` with loops whose accumulators stay in registers. A reduction
/// takes along the op that starts it, and the elementwise ops that follow.
void tileRegisters(RewriterBase &rewriter, LinalgOp op,
                   const RegisterRequest &request);

} // namespace rota

#endif // ROTA_TRANSFORMS_REGISTERS_REGISTERTILES_H
