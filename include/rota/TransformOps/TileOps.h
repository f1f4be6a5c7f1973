//===- TileOps.h - Ops on the tiles of a loop nest --------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_TILEOPS_H
#define ROTA_TRANSFORMOPS_TILEOPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/TileOps.h.inc"

namespace rota {
void registerTileOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_TILEOPS_H
