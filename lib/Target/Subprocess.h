//===- Subprocess.h - Runs a tool on temporary files ------------*- C++ -*-===//

#ifndef ROTA_TARGET_SUBPROCESS_H
#define ROTA_TARGET_SUBPROCESS_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace rota {

struct ToolRun {
  bool hasSucceeded = false;
  /// Its standard output and error, with the temporary folder's name left out.
  std::string log;
  /// The file that it wrote.
  std::string output;
};

/// The file that a tool is given.
struct ToolInput {
  StringRef name, bytes;
};

/// Runs `program`, without a shell. With an `input`, the command line is
/// `program INPUT -o OUTPUT arguments...`. Fails if the program cannot start.
llvm::Expected<ToolRun> runTool(StringRef program,
                                ArrayRef<StringRef> arguments,
                                std::optional<ToolInput> input = std::nullopt);

} // namespace rota

#endif // ROTA_TARGET_SUBPROCESS_H
