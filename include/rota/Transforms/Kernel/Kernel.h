//===- Kernel.h - Cutting out and inlining ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_KERNEL_KERNEL_H
#define ROTA_TRANSFORMS_KERNEL_KERNEL_H

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Refuses a root that no kernel can hold.
llvm::Error checkKernelRoot(Operation *root);

/// Moves `root` into a new kernel, with those `candidates` of its block that
/// produce its operands or consume its results, directly or through each other.
/// A producer that others use too is copied, and a consumer that cannot move
/// stays outside. Ops that were erased are dropped from `candidates`.
KernelOp cutKernel(RewriterBase &rewriter, Operation *root,
                   DenseSet<Operation *> &candidates, bool takesConsumers);

/// Replaces `kernel` with its body.
void inlineKernel(RewriterBase &rewriter, KernelOp kernel);

} // namespace rota

#endif // ROTA_TRANSFORMS_KERNEL_KERNEL_H
