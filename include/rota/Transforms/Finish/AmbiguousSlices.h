//===- AmbiguousSlices.h - Which unit dimension is dropped? -----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H
#define ROTA_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// A `memref.subview` tells from its strides which of its unit dimensions it
/// drops. It crashes if it has steps as well, and may guess wrong among equal
/// strides. So such a tensor slice drops its dimensions in a reshape.
///
/// Canonicalization guesses too, when a tensor slice's operands are constants.
/// Before that, `sizesMayFold` takes each dynamic size as a possible 1.
void splitAmbiguousSlices(Operation *root, bool sizesMayFold = false);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_AMBIGUOUSSLICES_H
