//===- LoopOps.h - Ops on loops ---------------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_LOOPOPS_H
#define ROTA_TRANSFORMOPS_LOOPOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/LoopOps.h.inc"

namespace rota {
void registerLoopOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_LOOPOPS_H
