//===- BlockOps.h - Ops that order blocks -----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_BLOCKOPS_H
#define ROTA_TRANSFORMOPS_BLOCKOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/BlockOps.h.inc"

namespace rota {
void registerBlockOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_BLOCKOPS_H
