//===- LaunchCode.h - What a launch's rewrites share ------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_LAUNCHCODE_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_LAUNCHCODE_H

#include "ThreadCode.h"
#include "rota/Dialect/TileMoveOps.h"
#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// A block's threads. `checkTileMoves` has made sure that it is a constant.
int64_t countThreads(gpu::LaunchOp launch);

/// Refuses `bytes` more of shared memory unless the chip has them.
llvm::Error checkSharedMemory(gpu::LaunchOp launch, int64_t bytes,
                              const Target &target);

/// Returns a pointer to `bytes` more of the launch's dynamic shared memory,
/// which the whole launch can use.
Value reserveSharedMemory(RewriterBase &rewriter, gpu::LaunchOp launch,
                          int64_t bytes);

/// An `i32` of each thread, which starts as 0.
class Counter {
public:
  explicit Counter(ThreadCode &code);
  Word get(ThreadCode &code) const;
  void set(ThreadCode &code, Value value) const;

private:
  Value cell;
};

/// The fetches of one block, whose tiles lie side by side.
struct FetchGroup {
  /// The loop that the block is the body of, if that holds no other fetches.
  scf::ForOp innermostLoop;
  SmallVector<FetchTileOp> fetches;
  SmallVector<int64_t> offsets;
  int64_t bytes = 0;
};

SmallVector<FetchGroup> findFetchGroups(gpu::LaunchOp launch);

TileLayout getLayout(FetchTileOp fetch);

/// Whether `value` comes, through pure ops in `scope` with no regions, from
/// values outside it and from those that are `isGiven`.
bool canRecompute(Value value, Operation *scope,
                  function_ref<bool(Value)> isGiven);

/// Repeats those ops. `given` has the values that are to differ.
Value recompute(OpBuilder &builder, Value value, Operation *scope,
                IRMapping &given);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_LAUNCHCODE_H
