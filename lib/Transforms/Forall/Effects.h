//===- Effects.h - Which ops may move or repeat -----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_EFFECTS_H
#define ROTA_LIB_TRANSFORMS_FORALL_EFFECTS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Refuses an `op` that reads or writes memory, or holds one that may.
llvm::Error checkMovable(Operation *op);

/// Refuses an `op` that other threads than before cannot run: one that waits
/// for, talks to or names threads, or holds such an op.
llvm::Error checkThreadNeutral(Operation *op);

/// Refuses a `loop` that only some threads of its block might reach.
llvm::Error checkReachedByAll(Operation *loop);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_EFFECTS_H
