//===- MappingOps.h - Ops that map work to a GPU ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_MAPPINGOPS_H
#define ROTA_TRANSFORMOPS_MAPPINGOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/MappingOps.h.inc"

namespace rota {
void registerMappingOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_MAPPINGOPS_H
