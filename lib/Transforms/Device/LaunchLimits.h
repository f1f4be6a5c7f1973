//===- LaunchLimits.h - What a chip can launch ------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_LAUNCHLIMITS_H
#define ROTA_TRANSFORMS_DEVICE_LAUNCHLIMITS_H

#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

/// The sizes of a `gpu.launch` or a `gpu.launch_func`.
struct LaunchShape {
  template <typename OpTy>
  explicit LaunchShape(OpTy op)
      : loc(op.getLoc()), grid(toVector(op.getGridSizeOperandValues())),
        block(toVector(op.getBlockSizeOperandValues())),
        dynamicShared(op.getDynamicSharedMemorySize()) {
    if (op.hasClusterSize())
      cluster = {op.getClusterSizeX(), op.getClusterSizeY(),
                 op.getClusterSizeZ()};
  }

  /// The dynamic shared memory, or 0 if that is not a constant.
  int64_t getKnownSharedBytes() const;

  Location loc;
  /// A launch without clusters has an empty `cluster`.
  SmallVector<Value> grid, block, cluster;
  /// May be null.
  Value dynamicShared;

private:
  static SmallVector<Value> toVector(gpu::KernelDim3 sizes) {
    return {sizes.x, sizes.y, sizes.z};
  }
};

/// The target around `op`. Refuses a CPU.
llvm::Expected<Target> getGpuTarget(Operation *op);

/// Refuses constant sizes that the driver would. It checks the others.
llvm::Error checkLimits(const LaunchShape &shape, const Target &target,
                        int64_t staticSharedBytes = 0);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_LAUNCHLIMITS_H
