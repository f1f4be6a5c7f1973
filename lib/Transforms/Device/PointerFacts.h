//===- PointerFacts.h - What is known of a kernel's buffers -----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_POINTERFACTS_H
#define ROTA_TRANSFORMS_DEVICE_POINTERFACTS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/BuiltinOps.h"

namespace rota {

class PointerFacts {
public:
  explicit PointerFacts(ModuleOp host);

  /// Gives the buffer arguments of `kernel` the `llvm.align` and `llvm.noalias`
  /// that hold in all of its `launches`. They describe a buffer's base, to
  /// which its offset is added.
  void record(gpu::GPUFuncOp kernel,
              ArrayRef<gpu::LaunchFuncOp> launches) const;

private:
  /// The functions that the payload itself calls. The C interface vouches only
  /// for the arguments of the others.
  DenseSet<StringAttr> called;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_POINTERFACTS_H
