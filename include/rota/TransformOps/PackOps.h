//===- PackOps.h - Ops that pack operands -----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_PACKOPS_H
#define ROTA_TRANSFORMOPS_PACKOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/PackOps.h.inc"

namespace rota {
void registerPackOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_PACKOPS_H
