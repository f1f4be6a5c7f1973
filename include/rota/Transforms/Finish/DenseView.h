//===- DenseView.h - One buffer in place of another -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_DENSEVIEW_H
#define ROTA_TRANSFORMS_FINISH_DENSEVIEW_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Builders.h"

namespace rota {

/// Views the start of `buffer` as a row-major memref of `type` and `sizes`.
Value createDenseView(OpBuilder &builder, Location loc, Value buffer,
                      MemRefType type, ArrayRef<OpFoldResult> sizes);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_DENSEVIEW_H
