//===- CubinOps.h - Ops that turn launches into cubins ----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_CUBINOPS_H
#define ROTA_TRANSFORMOPS_CUBINOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/CubinOps.h.inc"

namespace rota {
void registerCubinOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_CUBINOPS_H
