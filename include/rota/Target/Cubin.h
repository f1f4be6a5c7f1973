//===- Cubin.h - From the NVVM dialect to a cubin ---------------*- C++ -*-===//

#ifndef ROTA_TARGET_CUBIN_H
#define ROTA_TARGET_CUBIN_H

#include "rota/Support/LLVM.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace rota {

/// What ptxas says of one kernel.
struct KernelResources {
  /// These two are for each thread.
  int64_t registers = 0, spillBytes = 0;
  int64_t staticSharedBytes = 0;
};

struct Cubin {
  std::string ptx, bytes;
  /// The version of the PTX, times ten.
  int64_t ptxVersion = 0;
  llvm::StringMap<KernelResources> kernels;
  /// ptxas's warnings, and its notes on what it had to change.
  std::vector<std::string> warnings;
};

/// Compiles a `gpu.module` in the LLVM and NVVM dialects, for one chip of a
/// target. The same module and toolkit give the same bytes.
llvm::Expected<Cubin> buildCubin(Operation *module, StringRef chip);

} // namespace rota

#endif // ROTA_TARGET_CUBIN_H
