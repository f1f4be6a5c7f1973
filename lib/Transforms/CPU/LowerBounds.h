//===- LowerBounds.h - How small a size can be ------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_CPU_LOWERBOUNDS_H
#define ROTA_LIB_TRANSFORMS_CPU_LOWERBOUNDS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/OpDefinition.h"

namespace rota {

/// Whether the index `size` provably exceeds `bound` wherever `user` runs.
bool isGreaterAt(Operation *user, Value size, int64_t bound);

/// Whether `size` is `limit`, a constant up to it, or a minimum with either.
bool isAtMost(OpFoldResult size, OpFoldResult limit);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_CPU_LOWERBOUNDS_H
