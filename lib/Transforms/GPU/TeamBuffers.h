//===- TeamBuffers.h - A team's temporaries ---------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_TEAMBUFFERS_H
#define ROTA_LIB_TRANSFORMS_GPU_TEAMBUFFERS_H

#include "rota/Transforms/GPU/Team.h"

namespace rota {

/// The most bytes that a `memref.alloc` or `memref.alloca` can take, if it is
/// dense and has a bound.
std::optional<int64_t> getMaxBytes(Operation *allocation);

/// Moves such an allocation to shared memory, with a part for each team like
/// `team` in the block.
void moveToSharedMemory(RewriterBase &rewriter, Operation *allocation,
                        const Team &team);

bool isInSharedMemory(Type type);

/// The space of shared memory, in a memref type.
Attribute getSharedMemorySpace(MLIRContext *context);

/// Erases the deallocations of `buffer`.
void eraseDeallocations(RewriterBase &rewriter, Value buffer);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_TEAMBUFFERS_H
