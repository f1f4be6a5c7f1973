//===- LayoutOps.h - Ops on relayouts ---------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_LAYOUTOPS_H
#define ROTA_TRANSFORMOPS_LAYOUTOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/LayoutOps.h.inc"

namespace rota {
void registerLayoutOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_LAYOUTOPS_H
