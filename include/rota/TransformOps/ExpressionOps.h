//===- ExpressionOps.h - Ops that compute -----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_EXPRESSIONOPS_H
#define ROTA_TRANSFORMOPS_EXPRESSIONOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/ExpressionOps.h.inc"

namespace rota {
void registerExpressionOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_EXPRESSIONOPS_H
