//===- Execution.h - Runs a kernel that is not trusted ----------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_EXECUTION_H
#define ROTA_LIB_CHECK_EXECUTION_H

#include "rota/Runtime/CompiledKernel.h"
#include "rota/Support/LLVM.h"

#include "mlir/IR/Location.h"
#include "llvm/ADT/BitVector.h"

namespace rota {

/// A result, or a memref argument after the call.
struct Output {
  Tensor values;
  /// The elements that the kernel left alone. Empty if there are none.
  llvm::BitVector unwritten;

  bool isUnwritten(size_t index) const {
    return !unwritten.empty() && unwritten[index];
  }
};

/// Calls a kernel on copies of the arguments. An access just outside a buffer,
/// or a write to a tensor argument, is a crash whose report names the buffer.
struct Execution {
  const CompiledKernel &kernel;
  /// Where errors are reported, and what they call the kernel.
  Location location;
  StringRef name;
  Placement placement = Placement::AtUpperFence;

  /// Returns the results, which start as `fill` leaves them, then the memrefs.
  FailureOr<std::vector<Tensor>>
  run(ArrayRef<Tensor> arguments,
      function_ref<void(Tensor &)> fill = nullptr) const;

  /// Also finds the elements of the results that are never written.
  FailureOr<std::vector<Output>> runPoisoned(ArrayRef<Tensor> arguments) const;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_EXECUTION_H
