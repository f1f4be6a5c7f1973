//===- FunctionModule.h - A function on its own -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_KERNEL_FUNCTIONMODULE_H
#define ROTA_TRANSFORMS_KERNEL_FUNCTIONMODULE_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// The public functions of `module` that have a body.
SmallVector<func::FuncOp> getPublicFunctions(ModuleOp module);

/// Copies `function` into a module with its own module's attributes, and with
/// private copies of the symbols that it uses. `symbols` is its module's table.
OwningOpRef<ModuleOp> copyIntoOwnModule(func::FuncOp function,
                                        const SymbolTable &symbols);

} // namespace rota

#endif // ROTA_TRANSFORMS_KERNEL_FUNCTIONMODULE_H
