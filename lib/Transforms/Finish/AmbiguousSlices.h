//===- AmbiguousSlices.h - Which unit dimension is dropped? -----*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H
#define ROTA_LIB_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// A `memref.subview` tells from its strides which of its unit dimensions it
/// drops, and crashes if it has steps as well. So a tensor slice that does both
/// becomes two.
void splitAmbiguousSlices(Operation *root);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H
