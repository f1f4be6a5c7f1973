//===- KernelArguments.h - How a buffer reaches a kernel --------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_KERNELARGUMENTS_H
#define ROTA_TRANSFORMS_DEVICE_KERNELARGUMENTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinTypes.h"

namespace rota {

/// A kernel gets a buffer as its base address, and then the parts of its layout
/// that do not follow from its type. Returns whether it gets each part: the
/// offset, then the sizes, then the strides.
SmallVector<bool> getPassedParts(MemRefType type);

/// The type in which a kernel gets a value that is no buffer. A vector of `i1`
/// or `i4` goes as bytes, since the host would pack it and the kernel not.
Type getPassedType(Type type);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_KERNELARGUMENTS_H
