//===- LaunchLoops.h - Foralls as launches ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_LAUNCHLOOPS_H
#define ROTA_TRANSFORMS_GPU_LAUNCHLOOPS_H

#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

struct LaunchPlan {
  /// A grid's forall; a `gpu.launch` that still holds mapped loops; or a run of
  /// ops for one block.
  Operation *first, *last;
  int64_t blockThreads;
  /// The blocks in a cluster, or 0.
  int64_t clusterBlocks;
};

/// Plans a launch for every mapped forall in `scope`. Without `blockThreads`, a
/// block is as large as its loop says or needs.
llvm::Expected<SmallVector<LaunchPlan>>
planLaunches(Operation *scope, const Target &target,
             std::optional<int64_t> blockThreads);

/// Returns the `gpu.launch`.
Operation *createLaunch(RewriterBase &rewriter, const LaunchPlan &plan,
                        const Target &target);

/// Maps what still touches memory in the host code of `scope`: an op with
/// parallel iterations to the grid's threads, and serial code to one block.
void mapLeftovers(RewriterBase &rewriter, Operation *scope);

/// Refuses a `launch` for which stock's mapping to threads makes a racy kernel.
llvm::Error checkStockThreadMapping(Operation *launch, bool addsBarriers);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_LAUNCHLOOPS_H
