//===- TileGeometry.h - Sizes and slices of tiles ---------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_CPU_TILEGEOMETRY_H
#define ROTA_LIB_TRANSFORMS_CPU_TILEGEOMETRY_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {

/// The size of dimension `dim` of `shaped`, as the slice or allocation that it
/// comes from states it. Null if there is none. Creates no op.
OpFoldResult findSize(Value shaped, unsigned dim);
SmallVector<OpFoldResult> findSizes(Value shaped);

/// The trip count of loop `dim` of `op`, as `findSize` gives it.
OpFoldResult findLoopSize(linalg::LinalgOp op, unsigned dim);

/// The loop that counts with `value`. Upstream's getForInductionVarOwner
/// answers for a carried value too.
scf::ForOp getLoopCountingWith(Value value);

/// The loop in whose `min(step, end - iv)` tiling computes `size`, or null.
scf::ForOp findTilingLoop(OpFoldResult size);

/// Whether `slice` provably takes or replaces all of `whole`.
bool isWholeSlice(OffsetSizeAndStrideOpInterface slice, Value whole);

/// Whether only one use of `tensor` sees its elements.
bool hasOneReader(Value tensor);

/// Erases `op` unless something reads its one result's elements. What only asks
/// for a size asks the destination instead.
void eraseIfUnread(RewriterBase &rewriter, DestinationStyleOpInterface op);

/// Refuses a `dim` that is no loop of `op`.
llvm::Error checkLoopDim(linalg::LinalgOp op, int64_t dim);

/// Operand `number` of `op`, which must be a ranked tensor.
llvm::Expected<OpOperand *> getTensorOperand(Operation *op, int64_t number);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_CPU_TILEGEOMETRY_H
