//===- Python.cpp - Finds the user's Python -------------------------------===//

#include "rota/Support/Python.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

llvm::Expected<std::string> rota::findPython() {
  llvm::StringRef chosen = std::getenv("ROTA_PYTHON");
  llvm::ErrorOr<std::string> path =
      llvm::sys::findProgramByName(chosen.empty() ? "python3" : chosen);
  if (path && llvm::sys::fs::can_execute(*path))
    return *path;
  if (chosen.empty())
    return llvm::createStringError(
        "there is no python3 on PATH; name one with ROTA_PYTHON");
  return llvm::createStringError("cannot run '" + chosen +
                                 "', which ROTA_PYTHON names");
}
