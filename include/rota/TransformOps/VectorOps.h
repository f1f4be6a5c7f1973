//===- VectorOps.h - Ops on vector code -------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_VECTOROPS_H
#define ROTA_TRANSFORMOPS_VECTOROPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/VectorOps.h.inc"

namespace rota {
void registerVectorOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_VECTOROPS_H
