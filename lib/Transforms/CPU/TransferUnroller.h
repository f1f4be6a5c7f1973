//===- TransferUnroller.h - Transfers by register ---------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_CPU_TRANSFERUNROLLER_H
#define ROTA_LIB_TRANSFORMS_CPU_TRANSFERUNROLLER_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace rota {

/// Whether `op` moves scalar elements, under no mask or a box-shaped one.
bool canUnrollTransfer(VectorTransferOpInterface op);

/// Reads each of the `VectorPieces`.
SmallVector<Value> unrollRead(OpBuilder &builder, vector::TransferReadOp read,
                              int64_t lanes);

/// Writes each of `pieces`, and returns the tensor written to, if any.
SmallVector<Value> unrollWrite(OpBuilder &builder,
                               vector::TransferWriteOp write, ValueRange pieces,
                               int64_t lanes);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_CPU_TRANSFERUNROLLER_H
