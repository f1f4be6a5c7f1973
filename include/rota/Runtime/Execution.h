//===- Execution.h - Runs a kernel that is not trusted ----------*- C++ -*-===//

#ifndef ROTA_RUNTIME_EXECUTION_H
#define ROTA_RUNTIME_EXECUTION_H

#include "rota/Runtime/KernelCall.h"

#include <functional>

namespace rota {

/// A result, or a memref argument after the call.
struct Output {
  Tensor values;
  /// The elements that the kernel left alone. Empty if there are none.
  std::vector<bool> unwritten = {};
  /// The elements that a sample of blocks did not reach. Empty if all ran.
  std::vector<bool> skipped = {};

  bool isUnwritten(size_t index) const {
    return !unwritten.empty() && unwritten[index];
  }
  bool isSkipped(size_t index) const {
    return !skipped.empty() && skipped[index];
  }
  bool hasValue(size_t index) const {
    return !isUnwritten(index) && !isSkipped(index);
  }
  bool isComplete() const { return unwritten.empty() && skipped.empty(); }
};

/// When to compute only a sample of what takes long.
enum class Sampling : uint8_t { WhenSlow, Always, Never };

/// Parses `auto`, `always` or `never`.
std::optional<Sampling> parseSampling(std::string_view name);

/// How much of a kernel the simulator is to run, and what it last did.
struct Simulation {
  /// Becomes `Never` once the kernel turns out not to be a single launch that
  /// writes the outputs.
  Sampling sampling = Sampling::Never;
  RotaSimCounters counters = {};

  bool isSampled() const {
    return counters.blocksSimulated < counters.blocksLaunched;
  }
  /// Tells the user which blocks ran.
  std::string describeSample() const;
};

/// Calls a kernel on copies of the arguments. On a CPU, an access just outside
/// a buffer, or a write to a tensor argument, is a segmentation fault.
struct Execution {
  const CompiledKernel &kernel;
  /// Unused unless the kernel runs in the simulator.
  Simulation &simulation;
  Placement placement = Placement::AtUpperFence;
  /// Sees the arguments' copies and the results just before each call.
  std::function<void(std::span<const Tensor>, std::span<const Tensor>)>
      beforeCall = nullptr;

  /// Returns the results, which start as zeros, then the memrefs.
  Result<std::vector<Output>> run(std::span<const Tensor> arguments) const;

  /// Also finds the elements of the results that are never written.
  Result<std::vector<Output>>
  runPoisoned(std::span<const Tensor> arguments) const;
};

} // namespace rota

#endif // ROTA_RUNTIME_EXECUTION_H
