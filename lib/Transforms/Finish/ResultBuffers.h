//===- ResultBuffers.h - Results in the caller's buffers --------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_RESULTBUFFERS_H
#define ROTA_TRANSFORMS_FINISH_RESULTBUFFERS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace rota {

/// Turns each memref result of `function`, which has no callers, into a last
/// argument. The allocation behind a result gives way to that argument. A
/// result with no allocation of its own is copied.
void passResultBuffers(func::FuncOp function);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_RESULTBUFFERS_H
