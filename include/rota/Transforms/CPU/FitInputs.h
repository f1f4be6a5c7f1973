//===- FitInputs.h - Loops sized by the destination -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_FITINPUTS_H
#define ROTA_TRANSFORMS_CPU_FITINPUTS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// Slices each input tensor of `op` to the sizes of the first destination,
/// along the loops that index both, unless those are known to be equal.
void fitInputs(RewriterBase &rewriter, linalg::LinalgOp op);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_FITINPUTS_H
