//===- Buffers.h - Where a value comes from ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_WITNESS_BUFFERS_H
#define ROTA_LIB_INTERPRETER_GUARDS_WITNESS_BUFFERS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Value.h"

namespace rota {

/// Whether `value` is an argument of a public function, and so may be anything.
bool isCallersChoice(Value value);

/// The memref that `view` is a view of.
Value getUnderlyingBuffer(Value view);

/// Whether another op may write `buffer` before an execution of `op` starts.
bool mayBeWrittenBefore(Value buffer, Operation *op);
/// Whether any op may write `buffer` after an execution of `op` ends.
bool mayBeWrittenAfter(Value buffer, Operation *op);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_WITNESS_BUFFERS_H
