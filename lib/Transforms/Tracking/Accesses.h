//===- Accesses.h - The elements that an op touches -------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TRACKING_ACCESSES_H
#define ROTA_LIB_TRANSFORMS_TRACKING_ACCESSES_H

#include "rota/Transforms/Tracking/Site.h"

#include "mlir/IR/Builders.h"

namespace mlir::linalg {
class LinalgOp;
} // namespace mlir::linalg

namespace rota::tracking {

/// A box of elements of a ranked buffer.
struct Access {
  Event event;
  Value buffer;
  SmallVector<Value> firsts, counts;
  /// As in `AccessOperands`, or null for all lanes.
  Value mask = nullptr;
};

/// Whether `op` touches one box of each operand, and nothing else.
bool accessesBoxes(linalg::LinalgOp op);

/// Builds the accesses of `op`, the reads first. Calls `visit` on each, with
/// `builder` at a place that runs once for that access.
void buildAccesses(ImplicitLocOpBuilder &builder, Operation *op,
                   function_ref<void(const Access &)> visit);

} // namespace rota::tracking

#endif // ROTA_LIB_TRANSFORMS_TRACKING_ACCESSES_H
