//===- Team.h - Threads that work together ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_TEAM_H
#define ROTA_TRANSFORMS_GPU_TEAM_H

#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// The threads that run one iteration of a loop mapped to clusters, blocks,
/// warpgroups or warps. Outside the loops nested in it, all of them run the
/// same ops on the same values.
struct Team {
  Worker kind;
  int64_t threads;
  /// Of the running thread in its block, and how many threads that has.
  Value threadInBlock;
  int64_t blockThreads;

  /// Which of its block's teams of this kind the running thread is in.
  OpFoldResult createIndex(OpBuilder &builder, Location loc) const;

  /// Which of this team's parts of `size` threads the running thread is in.
  OpFoldResult createPartIndex(OpBuilder &builder, Location loc,
                               int64_t size) const;

  /// Waits for the whole team, and orders its accesses to memory.
  void createBarrier(OpBuilder &builder, Location loc) const;
};

/// How many threads a warpgroup, a warp or a thread has.
int64_t getThreadCount(Worker worker);

/// Whether `op` needs all of a warp or a block to run it together.
bool isCollective(Operation *op);

/// Whether `op` itself says that it reads or writes `buffer`.
bool accesses(Operation *op, Value buffer);

/// Whether `op`, or an op inside it, passes `test`.
bool holds(Operation *op, function_ref<bool(Operation *)> test);

/// Whether `op` is, or holds, a mapped forall.
bool holdsMappedLoop(Operation *op);

/// Whether `value` may differ between the threads of a block.
bool dependsOnThread(Value value);

/// Whether threads may disagree on how often they run the regions of `op`.
bool hasDivergentControl(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_TEAM_H
