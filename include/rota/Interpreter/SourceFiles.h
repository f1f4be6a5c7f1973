//===- SourceFiles.h - Reads MLIR files -------------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_SOURCEFILES_H
#define ROTA_INTERPRETER_SOURCEFILES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SourceMgr.h"

namespace rota {

/// Parses users' files, keeps their text, and prints the context's diagnostics
/// with the lines that they point at.
class SourceFiles {
public:
  explicit SourceFiles(MLIRContext *context);

  /// Reads text or bytecode, with or without a `module` around it; `-` is
  /// standard input. Does not verify. Function arguments get their names as
  /// locations. Diagnoses a failure and returns null.
  OwningOpRef<ModuleOp> parse(StringRef path);

  /// The text that was parsed, by its name in locations. Empty for bytecode,
  /// and for a file that only a `loc(...)` names.
  StringRef getText(StringRef name) const;

  /// Each file that has been parsed, once, under the name that it was given by.
  SmallVector<llvm::MemoryBufferRef> getParsedFiles() const;

private:
  std::unique_ptr<llvm::MemoryBuffer> read(StringRef path);
  LogicalResult checkNesting(StringRef text);

  MLIRContext *context;
  llvm::SourceMgr texts;
  /// Parsed IR may point into its bytecode.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> bytecodes;
  llvm::MapVector<StringRef, llvm::MemoryBufferRef> parsed;
  SourceMgrDiagnosticHandler locatedDiagnostics;
  ScopedDiagnosticHandler unlocatedDiagnostics;
};

} // namespace rota

#endif // ROTA_INTERPRETER_SOURCEFILES_H
