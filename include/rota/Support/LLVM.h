//===- LLVM.h - Upstream names in Rota's namespace --------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_LLVM_H
#define ROTA_SUPPORT_LLVM_H

#include "mlir/Support/LLVM.h"

namespace rota {
// Rota is written in MLIR's vocabulary, like a project inside its namespace.
using namespace mlir;
} // namespace rota

#endif // ROTA_SUPPORT_LLVM_H
