//===- LoopInvariance.h - What holds throughout a loop ----------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_CPU_LOOPINVARIANCE_H
#define ROTA_LIB_TRANSFORMS_CPU_LOOPINVARIANCE_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// Whether `value` is, or can be computed, before `loop`.
bool isInvariant(Value value, scf::ForOp loop);

/// Computes an invariant `value` at `b`, which stands before `loop`.
Value computeBefore(OpBuilder &b, Value value, scf::ForOp loop);

/// Whether `size` is invariant in `loop`, a minimum with an invariant term, or
/// grows with such sizes, as the input of a convolution's tile does.
bool isBounded(OpFoldResult size, scf::ForOp loop);

/// The most that a bounded `size` can be in `loop`, computed as above.
OpFoldResult buildBound(OpBuilder &b, OpFoldResult size, scf::ForOp loop);

/// Whether only the end of `inner` changes in `loop`, and that is bounded.
bool hasBoundedTripCount(scf::ForOp inner, scf::ForOp loop);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_CPU_LOOPINVARIANCE_H
