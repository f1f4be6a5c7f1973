//===- HostRuns.h - Host ops that can move to a block -----------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_GPU_HOSTRUNS_H
#define ROTA_LIB_TRANSFORMS_GPU_HOSTRUNS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Whether `op` holds nothing that only the host can run.
bool canRunOnDevice(Operation *op);

/// Neighbouring ops of one block.
struct Run {
  Operation *first, *last;
};

/// The runs in `block` that could be a kernel's body, and have an op that
/// `isWanted`. `mayJoin` says which other ops with effects they may take in.
/// No value leaves a run, except from ops that could as well precede it.
SmallVector<Run> findRuns(Block &block,
                          function_ref<bool(Operation *)> isWanted,
                          function_ref<bool(Operation *)> mayJoin);

/// Those ops, in order. They stay on the host.
SetVector<Operation *> findIndependentOps(Run run);

/// Moves them ahead of `run`.
void hoistIndependentOps(RewriterBase &rewriter, Run run);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_GPU_HOSTRUNS_H
