//===- ForallOps.h - Fusing and hoisting foralls ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_FORALLOPS_H
#define ROTA_TRANSFORMOPS_FORALLOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/ForallOps.h.inc"

namespace rota {
void registerForallOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_FORALLOPS_H
