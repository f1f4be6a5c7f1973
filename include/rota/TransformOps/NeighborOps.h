//===- NeighborOps.h - Ops that find relayouts to fuse ----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_NEIGHBOROPS_H
#define ROTA_TRANSFORMOPS_NEIGHBOROPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/NeighborOps.h.inc"

namespace rota {
void registerNeighborOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_NEIGHBOROPS_H
