//===- Images.h - A binary's code, as the support code reads it -*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_DEVICE_IMAGES_H
#define ROTA_TRANSFORMS_DEVICE_IMAGES_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace rota {

constexpr uint64_t kImageAlignment = 16;

/// Whether `binary` has a cubin, a fatbin or PTX.
bool hasImages(gpu::BinaryOp binary);

/// Lays them out as the `struct Image`s of lib/Target/Support/Launch.c.
std::string packImages(gpu::BinaryOp binary);

} // namespace rota

#endif // ROTA_TRANSFORMS_DEVICE_IMAGES_H
