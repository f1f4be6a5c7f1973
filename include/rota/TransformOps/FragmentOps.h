//===- FragmentOps.h - Ops for tensor cores ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_FRAGMENTOPS_H
#define ROTA_TRANSFORMOPS_FRAGMENTOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/FragmentOps.h.inc"

namespace rota {
void registerFragmentOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_FRAGMENTOPS_H
