//===- Fragments.h - Tiles in registers -------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_TENSORCORES_FRAGMENTS_H
#define ROTA_TRANSFORMS_TENSORCORES_FRAGMENTS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

namespace rota {

struct FragmentRequest {
  /// The teams that share a tile's rows, and its columns.
  int64_t rowTeams, columnTeams;
  /// Whether a team is a warpgroup on `wgmma`, or a warp on `mma.sync`.
  bool usesWgmma;
  /// Whether a factor may be rounded: to the other one's type, or to tf32.
  bool mayRound;
  /// Whether an operand whose rows are not aligned may be copied first.
  bool mayCopy;
};

/// Whether `op` is a linalg op that reads only its operands, and cannot trap on
/// whatever a padded tile holds.
bool canRunOnPadding(Operation *op);

struct FragmentPlan;

/// Refuses a `loop` whose body is not all tiles that fit in registers.
llvm::Expected<std::shared_ptr<FragmentPlan>>
planFragments(scf::ForallOp loop, const FragmentRequest &request);

/// Returns a forall over blocks, on buffers, around one over threads.
scf::ForallOp distributeFragments(RewriterBase &rewriter,
                                  const FragmentPlan &plan);

/// Computes `math.exp` and `math.erf` with the GPU's approximate power of two.
void populateApproximateMathPatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_TENSORCORES_FRAGMENTS_H
