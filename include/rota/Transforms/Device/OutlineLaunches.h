//===- OutlineLaunches.h - From launches to kernel functions ----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_OUTLINELAUNCHES_H
#define ROTA_TRANSFORMS_DEVICE_OUTLINELAUNCHES_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

struct OutlinePlan {
  SmallVector<gpu::LaunchOp> launches;
  /// The functions and globals of which the kernels need their own copies.
  SetVector<Operation *> symbols;
};

struct OutlinedKernels {
  gpu::GPUModuleOp module;
  /// These have an entry for each launch.
  SmallVector<gpu::GPUFuncOp> functions;
  SmallVector<gpu::LaunchFuncOp> calls;
};

/// There must be at least one launch.
llvm::Expected<OutlinePlan> planOutlining(ArrayRef<gpu::LaunchOp> launches);

/// Moves the launches' bodies to one new module.
OutlinedKernels outlineLaunches(RewriterBase &rewriter,
                                const OutlinePlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_OUTLINELAUNCHES_H
