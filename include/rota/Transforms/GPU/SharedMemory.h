//===- SharedMemory.h - One arena a kernel ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_SHAREDMEMORY_H
#define ROTA_TRANSFORMS_GPU_SHAREDMEMORY_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/PatternMatch.h"

namespace rota {

struct ArenaPlan {
  struct Slot {
    Operation *allocation;
    int64_t offset, bytes;
    /// The ops of one block between which the buffer is in use.
    Operation *first, *last;
  };

  gpu::LaunchOp launch;
  SmallVector<Slot> slots;
  /// With the part that the launch had already asked for, which comes first.
  int64_t bytes;
};

/// Places the workgroup allocations of `launch` in its dynamic shared memory.
llvm::Expected<ArenaPlan> planArena(gpu::LaunchOp launch, int64_t limit);

void createArena(RewriterBase &rewriter, const ArenaPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_SHAREDMEMORY_H
