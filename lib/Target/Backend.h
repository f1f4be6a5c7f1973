//===- Backend.h - LLVM's optimizer and code generators ---------*- C++ -*-===//

#ifndef ROTA_TARGET_BACKEND_H
#define ROTA_TARGET_BACKEND_H

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace rota {

/// Takes descriptors apart, and finds out which arguments are only read.
constexpr llvm::StringLiteral kAnalysisPipeline =
    "function(sroa,instsimplify,adce),cgscc(function-attrs)";

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(llvm::StringRef triple, llvm::StringRef cpu,
                    llvm::StringRef features);

/// Runs passes, given in the syntax of `opt -passes`.
void runPipeline(llvm::Module &module, llvm::TargetMachine &machine,
                 llvm::StringRef pipeline);

llvm::Expected<std::string> emitMachineCode(llvm::Module &module,
                                            llvm::TargetMachine &machine,
                                            llvm::CodeGenFileType type);

} // namespace rota

#endif // ROTA_TARGET_BACKEND_H
