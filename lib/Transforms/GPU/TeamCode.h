//===- TeamCode.h - The body of a team's loop -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_TEAMCODE_H
#define ROTA_LIB_TRANSFORMS_GPU_TEAMCODE_H

#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

using OpRange = llvm::iterator_range<Block::iterator>;

/// The ops of a team's `body` that write, outside its mapped loops.
SmallVector<Operation *> findWriters(Block *body);

/// Whether `launch` says itself what each of its threads does.
bool namesThreads(gpu::LaunchOp launch);

/// Refuses a `body`, of a loop mapped to `worker`, that cannot be lowered.
llvm::Error checkTeamCode(OpRange body, Worker worker);

/// Rewrites `body` as each thread of `team` runs it. Its temporaries move to
/// shared memory, its writes happen once, its mapped loops are dealt out, and
/// barriers separate what depends on each other.
void lowerTeamCode(RewriterBase &rewriter, Block *body, const Team &team);

/// Only the last two of those steps, for a `body` that is written per thread.
void lowerMappedLoops(RewriterBase &rewriter, Block *body, const Team &team);

/// For a lowered `loop` of which `team` runs several iterations, all with the
/// same shared memory.
void separateIterations(RewriterBase &rewriter, scf::ForallOp loop,
                        const Team &team);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_TEAMCODE_H
