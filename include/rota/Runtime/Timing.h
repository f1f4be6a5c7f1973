//===- Timing.h - How long a kernel takes -----------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_TIMING_H
#define ROTA_RUNTIME_TIMING_H

#include "rota/Runtime/CompiledKernel.h"

namespace rota {

/// Times are in seconds for one call.
struct Timing {
  double median = 0, min = 0, max = 0;
  /// The distance between the quartiles, as a share of the median.
  double spread = 0;
  /// The time that threads spent waiting for a core, as a share of the whole
  /// measurement. Zero on a GPU, and where the system does not tell.
  double waitShare = 0;
  size_t samples = 0;
  size_t callsPerSample = 1;

  /// Threads that share a core can be slow by a hundred times, and so evenly
  /// that the spread does not show it.
  bool isContended() const { return waitShare > 0.1; }
};

/// `times` must not be empty.
Timing summarizeTimes(std::vector<double> times);

struct TimingPlan {
  double minSeconds;
  size_t minSamples = 5;
};

/// Warms the kernel up, then calls it for as long as `plan` asks. A GPU is
/// timed with events. The simulator has no time to tell, so that is a failure.
Result<Timing> timeKernel(const CompiledKernel &kernel,
                          std::span<Tensor> arguments, const TimingPlan &plan);

} // namespace rota

#endif // ROTA_RUNTIME_TIMING_H
