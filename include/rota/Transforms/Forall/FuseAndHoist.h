//===- FuseAndHoist.h - To a fixed point ------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FORALL_FUSEANDHOIST_H
#define ROTA_TRANSFORMS_FORALL_FUSEANDHOIST_H

#include "rota/Support/LLVM.h"
#include "rota/Target/Target.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

struct FuseAndHoistOptions {
  /// The names of the rewrites to leave out.
  SmallVector<StringRef> skipped;
  /// How many times over fusion may do an op's work, or 0 for any.
  int64_t maxRecompute = 0;
  /// Whether each rewrite that stays refused becomes a remark.
  bool explains = false;
};

/// Refuses a name that is no rewrite's.
llvm::Error checkOptions(Location loc, const FuseAndHoistOptions &options);

/// Fuses, hoists and merges the foralls in `scope` until no rewrite applies.
/// If none does, the IR stays as it is, but for the size queries of a large
/// scope.
void fuseAndHoist(RewriterBase &rewriter, Operation *scope,
                  const Target &target, const FuseAndHoistOptions &options);

} // namespace rota

#endif // ROTA_TRANSFORMS_FORALL_FUSEANDHOIST_H
