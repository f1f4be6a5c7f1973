//===- Winograd.h - Winograd transforms of any size -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_WINOGRAD_H
#define ROTA_TRANSFORMS_FINISH_WINOGRAD_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Tiles each Winograd transform under `root` that has dynamic sizes, so that
/// it works on one image tile and one channel. The stock decomposition takes a
/// dynamic size for an empty one.
void tileDynamicWinogradOps(Operation *root);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_WINOGRAD_H
