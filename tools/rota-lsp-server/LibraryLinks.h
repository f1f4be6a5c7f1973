//===- LibraryLinks.h - Verifies scripts as rota does -----------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_LSP_SERVER_LIBRARYLINKS_H
#define ROTA_TOOLS_ROTA_LSP_SERVER_LIBRARYLINKS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/DialectRegistry.h"

namespace rota {

/// Has the verifier of a context with this registry resolve a script's
/// references through `includeDirs` and the library, and check its knobs.
void verifyThroughLibrary(DialectRegistry &registry,
                          ArrayRef<std::string> includeDirs);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_LSP_SERVER_LIBRARYLINKS_H
