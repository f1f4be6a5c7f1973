//===- LowerDeviceCode.h - From kernels to the NVVM dialect -----*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_LOWERDEVICECODE_H
#define ROTA_TRANSFORMS_DEVICE_LOWERDEVICECODE_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

/// Lowers whatever `module` holds to the LLVM and NVVM dialects, plainly, as
/// `finish` does for the host. It must be alone in a builtin module, and is of
/// no use after a refusal.
llvm::Error lowerDeviceCode(gpu::GPUModuleOp module);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_LOWERDEVICECODE_H
