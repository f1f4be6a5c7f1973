//===- SupportCall.h - Calls to the support code ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_SUPPORTCALL_H
#define ROTA_TRANSFORMS_FINISH_SUPPORTCALL_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace rota {

/// Calls the function `name`, and declares it in the
/// enclosing module if need be.
func::CallOp createSupportCall(OpBuilder &builder, Location loc, StringRef name,
                               TypeRange results, ValueRange arguments = {});

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_SUPPORTCALL_H
