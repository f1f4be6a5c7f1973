//===- LoweredCall.h - Calls a lowered payload function ---------*- C++ -*-===//

#ifndef ROTA_TARGET_LOWEREDCALL_H
#define ROTA_TARGET_LOWEREDCALL_H

#include "rota/Runtime/Signature.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/LogicalResult.h"

namespace rota {

/// An argument or a result, as an entry point has it.
struct Operand {
  const Parameter *parameter = nullptr;
  /// A scalar argument's value, or else the caller's buffer.
  llvm::Value *value = nullptr;
  llvm::SmallVector<llvm::Value *> sizes;
};

/// Calls `function`, and leaves its results in the caller's buffers. Fails if
/// its type fits none of MLIR's conventions for these operands.
llvm::LogicalResult callLowered(llvm::IRBuilderBase &builder,
                                llvm::Function &function,
                                llvm::ArrayRef<Operand> arguments,
                                llvm::ArrayRef<Operand> results,
                                bool isOnDevice);

} // namespace rota

#endif // ROTA_TARGET_LOWEREDCALL_H
