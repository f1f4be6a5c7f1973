//===- RegisterOps.h - Ops for registers ------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_REGISTEROPS_H
#define ROTA_TRANSFORMOPS_REGISTEROPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/RegisterOps.h.inc"

namespace rota {
void registerRegisterOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_REGISTEROPS_H
