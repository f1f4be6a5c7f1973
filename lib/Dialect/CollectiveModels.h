//===- CollectiveModels.h - A collective's buffers and bounds ---*- C++ -*-===//

#ifndef ROTA_LIB_DIALECT_COLLECTIVEMODELS_H
#define ROTA_LIB_DIALECT_COLLECTIVEMODELS_H

#include "mlir/IR/MLIRContext.h"

namespace rota {

/// Tells upstream how `rota.collective` bufferizes, and what bounds its values.
void attachCollectiveModels(mlir::MLIRContext &context);

} // namespace rota

#endif // ROTA_LIB_DIALECT_COLLECTIVEMODELS_H
