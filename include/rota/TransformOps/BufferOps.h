//===- BufferOps.h - Ops on buffers -----------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_BUFFEROPS_H
#define ROTA_TRANSFORMOPS_BUFFEROPS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

#define GET_OP_CLASSES
#include "rota/TransformOps/BufferOps.h.inc"

namespace rota {
void registerBufferOps(DialectRegistry &registry);
} // namespace rota

#endif // ROTA_TRANSFORMOPS_BUFFEROPS_H
