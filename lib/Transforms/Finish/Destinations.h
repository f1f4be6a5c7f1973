//===- Destinations.h - Destinations that bufferize badly -------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_DESTINATIONS_H
#define ROTA_TRANSFORMS_FINISH_DESTINATIONS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Rewrites the ops whose destination One-Shot Bufferize would get wrong, or
/// would reject when it is an argument.
void prepareDestinations(Operation *root);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_DESTINATIONS_H
