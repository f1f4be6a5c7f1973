//===- RelayoutOps.h - Gather and scatter -----------------------*- C++ -*-===//

#ifndef ROTA_DIALECT_RELAYOUTOPS_H
#define ROTA_DIALECT_RELAYOUTOPS_H

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace rota {

/// One choice of a `rota.choose`.
struct Choice {
  static constexpr int64_t kSkip = -1;
  static constexpr int64_t kDest = -2;

  /// The number of an input, `kDest` or `kSkip`.
  int64_t target;
  SmallVector<Value> indices = {};
  /// Null for the last choice.
  Value condition = nullptr;
};

} // namespace rota

#define GET_OP_CLASSES
#include "rota/Dialect/RelayoutOps.h.inc"

namespace rota {

// Each `op` below is a gather or a scatter.

ChooseOp getChooseOp(Operation *op);

/// The operand whose elements the region of `op` is run for.
OpOperand &getDomain(Operation *op);

/// The operand of `op` that `choice` names, or null if it skips.
Value getChosenOperand(Operation *op, const Choice &choice);

/// Builds what `op`, on buffers, does for the element at `position`.
void buildElementMove(OpBuilder &builder, Operation *op, ValueRange position);

} // namespace rota

#endif // ROTA_DIALECT_RELAYOUTOPS_H
