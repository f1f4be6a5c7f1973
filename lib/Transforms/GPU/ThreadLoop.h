//===- ThreadLoop.h - A thread loop and its peer loops ----------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_THREADLOOP_H
#define ROTA_LIB_TRANSFORMS_GPU_THREADLOOP_H

#include "rota/Transforms/GPU/Team.h"

namespace rota {

/// Deals `loop` to the threads of `team`. The peer loops in it that its workers
/// agree on are dealt to the whole team too, and fill the team's shared memory.
void lowerThreadLoop(RewriterBase &rewriter, scf::ForallOp loop,
                     const Team &team);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_THREADLOOP_H
