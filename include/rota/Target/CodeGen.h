//===- CodeGen.h - From the LLVM dialect to a file --------------*- C++ -*-===//

#ifndef ROTA_TARGET_CODEGEN_H
#define ROTA_TARGET_CODEGEN_H

#include "rota/Runtime/Signature.h"
#include "rota/Target/EmitKind.h"
#include "rota/Target/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// A function that gets C entry points.
struct Export {
  Signature signature;
  /// The symbols of the lowered function, and of its size function.
  std::string function, sizeFunction;
};

/// Marks a module whose code would take longer to optimize than to run.
constexpr llvm::StringLiteral kShortLivedAttribute = "rota.short_lived";

/// Returns the bytes of a kernel's file, given a module in the LLVM dialect.
/// Every failure has been diagnosed.
FailureOr<std::string> generateCode(ModuleOp module, ArrayRef<Export> exports,
                                    const Target &target, EmitKind kind);

/// Fails if a program that a shared library for `target` takes is missing.
llvm::Error findTools(const Target &target);

} // namespace rota

#endif // ROTA_TARGET_CODEGEN_H
