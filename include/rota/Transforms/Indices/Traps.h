//===- Traps.h - Ops that may stop the program ------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_INDICES_TRAPS_H
#define ROTA_TRANSFORMS_INDICES_TRAPS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Whether `op` may trap on operands that the program would not have given it.
/// Upstream takes remainders, floor divisions and element reads to be safe.
bool mayTrap(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_TRAPS_H
