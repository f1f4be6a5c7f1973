//===- RelayoutModels.h - Tiles and buffers of relayouts --------*- C++ -*-===//

#ifndef ROTA_LIB_DIALECT_RELAYOUTMODELS_H
#define ROTA_LIB_DIALECT_RELAYOUTMODELS_H

#include "mlir/IR/MLIRContext.h"

namespace rota {

/// Tells upstream how `rota.gather` and `rota.scatter` tile.
void attachRelayoutTiling(mlir::MLIRContext &context);

/// Tells upstream how they and `rota.update` bufferize.
void attachRelayoutBufferization(mlir::MLIRContext &context);

} // namespace rota

#endif // ROTA_LIB_DIALECT_RELAYOUTMODELS_H
