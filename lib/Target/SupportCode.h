//===- SupportCode.h - Ties a kernel to its support code --------*- C++ -*-===//

#ifndef ROTA_TARGET_SUPPORTCODE_H
#define ROTA_TARGET_SUPPORTCODE_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Error.h"

namespace rota {

/// Calls the support function `name`, and declares it if need be.
llvm::CallInst *callSupport(llvm::IRBuilderBase &builder, llvm::StringRef name,
                            llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments);

/// Sends the module's allocations and aborts to the support code, which turns
/// their failures into statuses.
void redirectToSupportCode(llvm::Module &module, bool allocatesOnDevice);

/// Adds private copies of the support functions that the module's code needs.
llvm::Error linkSupportCode(llvm::Module &module);

} // namespace rota

#endif // ROTA_TARGET_SUPPORTCODE_H
