//===- FoldFill.h - A fill inside its reduction -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_FOLDFILL_H
#define ROTA_TRANSFORMS_CPU_FOLDFILL_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

struct FoldFillPlan {
  scf::ForOp loop;
  /// Gives `loop` the first value of an accumulator.
  linalg::FillOp fill;
  OpOperand *loopInit;
  /// Where the loop's body takes all of that accumulator.
  OpOperand *accumulator;
  /// The slices on the way there that only a run can show to be whole.
  SmallVector<OffsetSizeAndStrideOpInterface> unprovenSlices;
};

/// One plan for each value of `loop` that starts as a `linalg.fill`.
llvm::Expected<SmallVector<FoldFillPlan>> planFoldFill(scf::ForOp loop);

/// Fills in the loop's first iteration, by an elementwise op that further
/// tiling can fuse.
void foldFill(RewriterBase &rewriter, const FoldFillPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_FOLDFILL_H
