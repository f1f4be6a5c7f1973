//===- ScatterParts.h - A scatter, part by part -----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_LAYOUT_SCATTERPARTS_H
#define ROTA_TRANSFORMS_LAYOUT_SCATTERPARTS_H

#include "rota/Dialect/RelayoutOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Error.h"

namespace rota {

/// The scatter, and then the other ops of its relayout, last first.
SetVector<Operation *> getRelayoutOps(ScatterOp scatter);

/// That only the relayout of `scatter` sees the elements of `whole`, and each
/// at the scatter's own index. A part of `whole` is then all that the same part
/// of the relayout needs of it.
llvm::Error checkScattersByParts(ScatterOp scatter, Value whole);

/// A slice of `whole`, which `value` holds, with all its dimensions.
struct TensorPart {
  OffsetSizeAndStrideOpInterface slice;
  Value value;
};

/// Replaces the relayout with one for each of `parts`, before `place`. They
/// write a buffer, so the caller must move the op that holds `place` to the
/// insertion point that this leaves.
void scatterByParts(RewriterBase &rewriter, ScatterOp scatter, Value whole,
                    ArrayRef<TensorPart> parts, Operation *place);

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_SCATTERPARTS_H
