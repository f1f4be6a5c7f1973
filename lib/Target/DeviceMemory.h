//===- DeviceMemory.h - Host code on a GPU's buffers ------------*- C++ -*-===//

#ifndef ROTA_TARGET_DEVICEMEMORY_H
#define ROTA_TARGET_DEVICEMEMORY_H

#include "llvm/IR/IRBuilder.h"

namespace rota {

/// Makes the host's loads, stores and copies go through the driver, and moves
/// the globals that hold buffers to the device. Descriptors must have been
/// taken apart, and masked and atomic accesses expanded.
void accessThroughDriver(llvm::Module &module);

/// Queues a write of `value` to device memory.
void createDeviceStore(llvm::IRBuilderBase &builder, llvm::Value *value,
                       llvm::Value *address);

/// Queues a copy within device memory.
void createDeviceCopy(llvm::IRBuilderBase &builder, llvm::Value *target,
                      llvm::Value *source, llvm::Value *bytes);

} // namespace rota

#endif // ROTA_TARGET_DEVICEMEMORY_H
