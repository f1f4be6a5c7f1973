//===- FusionBudget.h - What fusion may cost --------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FORALL_FUSIONBUDGET_H
#define ROTA_TRANSFORMS_FORALL_FUSIONBUDGET_H

#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// The memory that a rewrite's tiles take on a GPU.
struct TileBytes {
  int64_t shared = 0, perThread = 0;
  bool isBounded = true;
};

/// Fusion pays with shared memory, or with work that is done several times.
/// A budget remembers what each loop holds, and must not outlive those loops.
class FusionBudget {
public:
  /// A `maxRecompute` of 0 sets no limit.
  FusionBudget(const Target &target, int64_t maxRecompute)
      : sharedBytes(target.sharedBytes), maxRecompute(maxRecompute) {}

  /// Refuses to do the work of `op` as many `times`.
  llvm::Error checkRecompute(Operation *op, double times) const;

  /// Accounts for `bytes` more in `loop`, unless they do not fit or have no
  /// bound. `op` is what asks for them.
  llvm::Error reserve(scf::ForallOp loop, const TileBytes &bytes,
                      Operation *op);

private:
  int64_t sharedBytes, maxRecompute;
  /// By the loop's body, which stays when the loop gains or loses a result.
  DenseMap<Block *, int64_t> used;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_FORALL_FUSIONBUDGET_H
