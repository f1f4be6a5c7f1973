//===- ReduceInWarp.h - One sum, 32 lanes -----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_REDUCEINWARP_H
#define ROTA_TRANSFORMS_GPU_REDUCEINWARP_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

struct WarpReductionPlan {
  linalg::LinalgOp op;
  /// The op of the body that adds a term to the accumulator.
  Operation *combiner;
  TypedAttr neutral;
};

llvm::Expected<WarpReductionPlan> planWarpReduction(linalg::LinalgOp op);

/// Has each lane reduce every 32nd term, and combines the lanes with shuffles.
void reduceInWarp(RewriterBase &rewriter, const WarpReductionPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_REDUCEINWARP_H
