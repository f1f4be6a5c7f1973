//===- StageOperand.h - A tile in shared memory -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_STAGEOPERAND_H
#define ROTA_TRANSFORMS_GPU_STAGEOPERAND_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

struct StagePlan {
  OpOperand *operand;
  /// The largest that the operand can be, with the gap after each row.
  SmallVector<int64_t> shape;
};

llvm::Expected<StagePlan> planStage(linalg::LinalgOp op, int64_t operandNumber,
                                    int64_t gap);

/// Has the op read a copy of its operand in a new buffer. Returns the copy,
/// which is a gather if the operand is a slice of one.
Operation *stageOperand(RewriterBase &rewriter, const StagePlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_STAGEOPERAND_H
