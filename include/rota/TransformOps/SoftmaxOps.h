//===- SoftmaxOps.h - Ops on softmax ----------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_SOFTMAXOPS_H
#define ROTA_TRANSFORMOPS_SOFTMAXOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/SoftmaxOps.h.inc"

namespace rota {
void registerSoftmaxOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_SOFTMAXOPS_H
