//===- KernelABI.h - What lowering tells code generation --------*- C++ -*-===//

#ifndef ROTA_TARGET_KERNELABI_H
#define ROTA_TARGET_KERNELABI_H

#include "llvm/ADT/StringRef.h"

namespace rota::abi {

/// Marks a function whose first two parameters bound a range of iterations that
/// may run in any order, and at once.
constexpr llvm::StringLiteral kParallelAttribute = "rota-parallel";

/// Marks a function that never writes the arguments that were tensors.
constexpr llvm::StringLiteral kPreservesTensorsAttribute =
    "rota-preserves-tensors";

/// Starts the name of each symbol that the payload defines, once it is being
/// compiled. That keeps its `@exp` from standing in for the C library's.
constexpr llvm::StringLiteral kPayloadPrefix = "payload.";

/// What a GPU kernel's entry point requires of each buffer's address.
constexpr int64_t kDeviceAlignment = 16;

/// Functions of the support code that lowered IR may call.
constexpr llvm::StringLiteral kNumThreads = "rotaNumThreads";
constexpr llvm::StringLiteral kOutOfMemory = "rotaOutOfMemory";
constexpr llvm::StringLiteral kLaunch = "rotaLaunch";
constexpr llvm::StringLiteral kNumMultiprocessors = "rotaNumMultiprocessors";
constexpr llvm::StringLiteral kEncodeTensorMap = "rotaEncodeTensorMap";
constexpr llvm::StringLiteral kDeviceStridedCopy = "rotaDeviceStridedCopy";
constexpr llvm::StringLiteral kStreamBegin = "rotaStreamBegin";
constexpr llvm::StringLiteral kStreamCopy = "rotaStreamCopy";
constexpr llvm::StringLiteral kStreamEnd = "rotaStreamEnd";
/// The size of the state that those three share.
constexpr int64_t kStreamBytes = 73792;
/// The name under which stock lowering calls for a strided copy.
constexpr llvm::StringLiteral kStridedCopy = "memrefCopy";
/// The names under which it calls for the parts of a `vector.print`.
constexpr llvm::StringLiteral kPrintFunctions[] = {
    "printBF16", "printClose",  "printComma", "printF16",
    "printF32",  "printF64",    "printI64",   "printNewline",
    "printOpen", "printString", "printU64"};

} // namespace rota::abi

#endif // ROTA_TARGET_KERNELABI_H
