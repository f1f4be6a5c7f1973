//===- Registration.h - Every dialect, transform op and pass ----*- C++ -*-===//

#ifndef ROTA_INTERPRETER_REGISTRATION_H
#define ROTA_INTERPRETER_REGISTRATION_H

#include "mlir/IR/DialectRegistry.h"

namespace rota {

/// Adds Rota's dialect and transform ops to `registry`, and its passes to
/// MLIR's global list.
void registerRota(mlir::DialectRegistry &registry);

/// Likewise, along with all of stock MLIR and the plugins that are loaded.
void registerEverything(mlir::DialectRegistry &registry);

} // namespace rota

#endif // ROTA_INTERPRETER_REGISTRATION_H
