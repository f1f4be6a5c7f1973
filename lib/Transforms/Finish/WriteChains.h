//===- WriteChains.h - Many writes as one -----------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FINISH_WRITECHAINS_H
#define ROTA_LIB_TRANSFORMS_FINISH_WRITECHAINS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace rota {

/// One-Shot Bufferize's analysis takes cubic time in a chain of vector writes
/// to one tensor, and an unrolled register tile is such a chain. All of them
/// end up in one buffer, so the last can stand for the others. This takes those
/// out of the IR for as long as it lives.
class HiddenWriteChains {
public:
  explicit HiddenWriteChains(Operation *root);
  ~HiddenWriteChains();

  HiddenWriteChains(const HiddenWriteChains &) = delete;
  HiddenWriteChains &operator=(const HiddenWriteChains &) = delete;

private:
  SmallVector<SmallVector<vector::TransferWriteOp>> chains;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FINISH_WRITECHAINS_H
