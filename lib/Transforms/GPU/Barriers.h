//===- Barriers.h - Barriers from dependences -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_BARRIERS_H
#define ROTA_LIB_TRANSFORMS_GPU_BARRIERS_H

#include "rota/Transforms/GPU/Team.h"

namespace rota {

/// Separates the ops of `body` that touch one buffer, where one of them writes,
/// with `team`'s barriers. A mapped forall counts as one op, so no barrier is
/// put where only some of the team arrives.
void insertBarriers(OpBuilder &builder, Block *body, const Team &team);

/// The same for `buffers` alone, which holds each of their aliases. If `body`
/// `repeats`, its start also follows its end.
void insertBarriersFor(OpBuilder &builder, Block *body, const Team &team,
                       const DenseSet<Value> &buffers, bool repeats);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_BARRIERS_H
