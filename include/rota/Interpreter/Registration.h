//===- Registration.h - Every dialect, transform op and pass ----*- C++ -*-===//

#ifndef ROTA_INTERPRETER_REGISTRATION_H
#define ROTA_INTERPRETER_REGISTRATION_H

#include "mlir/IR/DialectRegistry.h"

namespace rota {

/// Adds all stock and Rota dialects, transform ops and LLVM translations to
/// `registry`, and all passes to MLIR's global list.
void registerEverything(mlir::DialectRegistry &registry);

} // namespace rota

#endif // ROTA_INTERPRETER_REGISTRATION_H
