//===- CollectiveOps.h - Tensors that workers fill together -----*- C++ -*-===//

#ifndef ROTA_DIALECT_COLLECTIVEOPS_H
#define ROTA_DIALECT_COLLECTIVEOPS_H

#include "rota/Dialect/RotaDialect.h"

#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ParallelCombiningOpInterface.h"

#define GET_OP_CLASSES
#include "rota/Dialect/CollectiveOps.h.inc"

namespace rota {

/// Whether no element of `tensor` has a value yet, so that none needs a copy.
bool isUndefined(Value tensor);

} // namespace rota

#endif // ROTA_DIALECT_COLLECTIVEOPS_H
