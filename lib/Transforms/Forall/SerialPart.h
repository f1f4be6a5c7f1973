//===- SerialPart.h - A part of an scf.for ----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_SERIALPART_H
#define ROTA_LIB_TRANSFORMS_FORALL_SERIALPART_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/RegionUtils.h"

namespace rota {

/// Ops and carried values of a loop that need no others, in their order.
struct SerialPart {
  SmallVector<Operation *> ops;
  SmallVector<BlockArgument> carried;
};

/// The part of `loop` that computes `values`, given the `excluded` ones.
SerialPart findSerialPart(scf::ForOp loop, ValueRange values,
                          ValueRange excluded = {});

/// A loop that runs only `part`, and first carries `moreInits` unchanged.
scf::ForOp cloneSerialPart(OpBuilder &builder, scf::ForOp loop,
                           const SerialPart &part, ValueRange moreInits,
                           IRMapping &copies);

/// Replaces `loop`, which has no side effects, with what its used results need.
void keepUsedPart(RewriterBase &rewriter, scf::ForOp loop);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_SERIALPART_H
