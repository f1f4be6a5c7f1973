//===- AttachCubin.h - From a module of kernels to a binary -----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_ATTACHCUBIN_H
#define ROTA_TRANSFORMS_DEVICE_ATTACHCUBIN_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

struct CubinPlan {
  gpu::GPUModuleOp module;
  /// A cubin and its PTX for each chip of the target.
  SmallVector<Attribute> objects;
  /// The most that any kernel uses on any chip. The shared memory includes the
  /// dynamic part, where a launch gives that as a constant.
  int64_t registers = 0, spillBytes = 0, sharedBytes = 0;
  std::vector<std::string> warnings;
};

/// Compiles a copy of `module`.
llvm::Expected<CubinPlan> planCubin(gpu::GPUModuleOp module);

/// Replaces the module with a binary of the same name.
gpu::BinaryOp attachCubin(RewriterBase &rewriter, const CubinPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_ATTACHCUBIN_H
