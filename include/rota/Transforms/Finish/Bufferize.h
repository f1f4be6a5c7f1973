//===- Bufferize.h - Bufferize into the caller's buffers --------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_BUFFERIZE_H
#define ROTA_TRANSFORMS_FINISH_BUFFERIZE_H

#include "rota/Transforms/Refusal.h"

#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// Refuses an op that works on tensors and has no form on buffers. A call
/// counts if its callee has no body.
llvm::Error checkBufferizable(ModuleOp module);

/// Bufferizes all of `module`, which may be partly bufferized already. Public
/// functions do not write their tensor arguments, and take a buffer for each
/// shaped result after their other arguments. Nothing is deallocated.
LogicalResult bufferize(ModuleOp module);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_BUFFERIZE_H
