//===- KernelOps.h - Ops on kernels -----------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_KERNELOPS_H
#define ROTA_TRANSFORMOPS_KERNELOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/KernelOps.h.inc"

namespace rota {
void registerKernelOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_KERNELOPS_H
