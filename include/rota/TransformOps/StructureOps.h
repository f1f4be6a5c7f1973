//===- StructureOps.h - Ops that undo splits --------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_STRUCTUREOPS_H
#define ROTA_TRANSFORMOPS_STRUCTUREOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/StructureOps.h.inc"

namespace rota {
void registerStructureOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_STRUCTUREOPS_H
