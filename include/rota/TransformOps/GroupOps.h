//===- GroupOps.h - Ops on groups of ops ------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_GROUPOPS_H
#define ROTA_TRANSFORMOPS_GROUPOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/GroupOps.h.inc"

namespace rota {
void registerGroupOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_GROUPOPS_H
