//===- HostPayload.h - A GPU's payload, for the CPU -------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_HOSTPAYLOAD_H
#define ROTA_LIB_CHECK_HOSTPAYLOAD_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"

namespace rota {

/// Whether `payload` relies on threads that run side by side, as a launch or a
/// barrier among the iterations of a loop does. No serial loop can run that.
bool needsGpu(ModuleOp payload);

/// Drops the mappings, memory spaces and barriers that only say how a GPU is to
/// run `payload`, which must not need one.
void dropGpuAnnotations(ModuleOp payload);

} // namespace rota

#endif // ROTA_LIB_CHECK_HOSTPAYLOAD_H
