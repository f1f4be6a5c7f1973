//===- NameCompletion.h - Completes the rest of an op's name ----*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_LSP_SERVER_NAMECOMPLETION_H
#define ROTA_TOOLS_ROTA_LSP_SERVER_NAMECOMPLETION_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/DialectRegistry.h"

namespace rota {

/// From now on, answers the requests for completion that come in the middle of
/// an op's name, and leaves all else on `stdin` for the stock server.
/// `getRegistry` must outlive that.
void completeOpNames(function_ref<DialectRegistry &()> getRegistry);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_LSP_SERVER_NAMECOMPLETION_H
