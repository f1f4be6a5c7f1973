//===- TileMoveOps.h - Tiles on their way -----------------------*- C++ -*-===//

#ifndef ROTA_DIALECT_TILEMOVEOPS_H
#define ROTA_DIALECT_TILEMOVEOPS_H

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

#define GET_OP_CLASSES
#include "rota/Dialect/TileMoveOps.h.inc"

#endif // ROTA_DIALECT_TILEMOVEOPS_H
