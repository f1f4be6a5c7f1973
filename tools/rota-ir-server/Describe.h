//===- Describe.h - IR as JSON ----------------------------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_IR_SERVER_DESCRIBE_H
#define ROTA_TOOLS_ROTA_IR_SERVER_DESCRIBE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"
#include "llvm/Support/JSON.h"

namespace rota {

/// Its `text`; for a builtin one, also its `kind` and its parts.
llvm::json::Value describe(Type type);
llvm::json::Value describe(Attribute attribute);

/// A tree, in which numbers stand for values and blocks.
llvm::json::Value describe(Operation *op);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_IR_SERVER_DESCRIBE_H
