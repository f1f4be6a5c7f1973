//===- RotaDialect.h - The payload dialect ----------------------*- C++ -*-===//

#ifndef ROTA_DIALECT_ROTADIALECT_H
#define ROTA_DIALECT_ROTADIALECT_H

#include "rota/Support/LLVM.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/SCF/IR/DeviceMappingInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "rota/Dialect/RotaDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "rota/Dialect/RotaAttrs.h.inc"

#define GET_OP_CLASSES
#include "rota/Dialect/RotaOps.h.inc"

namespace rota {

/// Registers the dialect, and how its ops bufferize.
void registerRotaDialect(DialectRegistry &registry);

} // namespace rota

#endif // ROTA_DIALECT_ROTADIALECT_H
