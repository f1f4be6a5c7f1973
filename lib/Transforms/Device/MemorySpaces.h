//===- MemorySpaces.h - NVIDIA's numbers for memory spaces ------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_MEMORYSPACES_H
#define ROTA_TRANSFORMS_DEVICE_MEMORYSPACES_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

/// Where a buffer lives, whether its type says so by name or by number. The
/// default space counts as global.
gpu::AddressSpace getAddressSpace(BaseMemRefType type);

/// Gives the types under `root` the number of the shared space for its name,
/// and the default space for the other names. Stock lowerings of the other
/// dialects know only numbers.
void numberAddressSpaces(Operation *root);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_MEMORYSPACES_H
