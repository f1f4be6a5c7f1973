//===- Expectation.h - What a call must compute -----------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_EXPECTATION_H
#define ROTA_RUNTIME_EXPECTATION_H

#include "rota/Runtime/Comparison.h"

namespace rota {

/// All that it takes to check a kernel without its payload.
struct Expectation {
  /// Runs the kernel. The problem lists the first elements that differ.
  Status check(const CompiledKernel &kernel) const;

  std::vector<Tensor> arguments;
  /// The values of each of `slabs`.
  std::vector<Output> outputs;
  std::vector<Slab> slabs;
  Tolerance tolerance;
};

} // namespace rota

#endif // ROTA_RUNTIME_EXPECTATION_H
