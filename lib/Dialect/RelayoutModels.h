//===- RelayoutModels.h - Tiles and buffers of relayouts --------*- C++ -*-===//

#ifndef ROTA_LIB_DIALECT_RELAYOUTMODELS_H
#define ROTA_LIB_DIALECT_RELAYOUTMODELS_H

#include "rota/Dialect/RelayoutOps.h"

namespace rota {

/// Repeats the region of `op` for `position`, and returns its choices.
SmallVector<Choice> cloneChoices(OpBuilder &builder, Operation *op,
                                 ValueRange position);

/// Gives `tile`, whose body is empty, the region of `op` from `origin` on.
void buildShiftedRegion(OpBuilder &builder, Operation *tile, Operation *op,
                        ArrayRef<OpFoldResult> origin);

/// Tells upstream how `rota.gather` and `rota.scatter` tile.
void attachRelayoutTiling(mlir::MLIRContext &context);

/// Tells upstream how they and `rota.update` bufferize.
void attachRelayoutBufferization(mlir::MLIRContext &context);

} // namespace rota

#endif // ROTA_LIB_DIALECT_RELAYOUTMODELS_H
