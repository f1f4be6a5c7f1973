//===- CarriedTensors.h - One buffer for a carried tensor -------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_CARRIEDTENSORS_H
#define ROTA_TRANSFORMS_FINISH_CARRIEDTENSORS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

namespace rota {

/// Where a serial loop inside a parallel one, or for a GPU, would hand a new
/// buffer to its next iteration, has it copy that into the buffer it started
/// with. Then no allocation outlives an iteration, and a worker needs no heap.
///
/// One-Shot Bufferize must have inserted its copies already.
void keepCarriedTensorsInPlace(
    Operation *root, const bufferization::BufferizationOptions &options);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_CARRIEDTENSORS_H
