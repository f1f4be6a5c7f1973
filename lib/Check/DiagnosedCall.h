//===- DiagnosedCall.h - Runs a kernel, and reports its faults --*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_DIAGNOSEDCALL_H
#define ROTA_LIB_CHECK_DIAGNOSEDCALL_H

#include "rota/Runtime/Execution.h"
#include "rota/Support/LLVM.h"

#include "mlir/IR/Location.h"

namespace rota {

/// An `Execution` whose failures are diagnosed. The report of a crash on the
/// CPU names the buffer, and a fault in the simulator is at the payload's line.
struct DiagnosedCall {
  Execution execution;
  /// Where other errors are reported, and what they call the kernel.
  Location location;
  StringRef name;

  FailureOr<std::vector<Output>> run(ArrayRef<Tensor> arguments) const;
  FailureOr<std::vector<Output>> runPoisoned(ArrayRef<Tensor> arguments) const;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_DIAGNOSEDCALL_H
