//===- Agreement.h - What a loop's workers agree on -------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_AGREEMENT_H
#define ROTA_LIB_TRANSFORMS_GPU_AGREEMENT_H

#include "rota/Transforms/GPU/Mapping.h"

#include "llvm/ADT/SetVector.h"

namespace rota {

/// The part of a thread loop that is the same for all of its workers.
struct Agreement {
  /// The ops that may run once for everyone: peer loops, and the ops that
  /// prepare what a peer loop reads.
  SmallVector<Operation *> writers;
  /// The allocations that those fill, and every value that may alias one.
  SetVector<Operation *> tiles;
  DenseSet<Value> tileAliases;
  /// The loops and branches in which all workers take the same path.
  SmallVector<Operation *> controlFlow;
  /// The other ops that give all workers the same results, and write nothing.
  DenseSet<Operation *> computations;
};

/// Assumes that the workers agree on every value from outside `loop`.
Agreement findAgreement(scf::ForallOp loop);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_AGREEMENT_H
