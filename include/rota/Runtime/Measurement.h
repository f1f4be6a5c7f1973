//===- Measurement.h - What a benchmark reports -----------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_MEASUREMENT_H
#define ROTA_RUNTIME_MEASUREMENT_H

#include "rota/Runtime/Execution.h"
#include "rota/Runtime/Timing.h"

namespace rota {

struct Measurement {
  /// Times the kernel, or in the simulator, takes the counters of the run that
  /// `simulation` describes. `target`, and what follows it, are the caller's to
  /// fill in.
  static Result<Measurement> take(const CompiledKernel &kernel,
                                  std::span<Tensor> arguments,
                                  double minSeconds,
                                  const Simulation &simulation);

  std::string formatText() const;
  /// One object on one line, in a versioned format.
  std::string formatJson() const;
  /// Empty if there is no reason to doubt the time.
  std::string_view getWarning() const;

  std::string function;
  std::vector<Extents> shapes;
  /// The size of all arguments and results.
  int64_t bytes = 0;
  /// The name of a real GPU.
  std::optional<std::string> gpu;
  /// There is just one of these.
  std::optional<Timing> timing;
  std::optional<RotaSimCounters> counters;

  /// The CPU or the chips that the kernel was compiled for, where it is known.
  std::optional<std::string> target;
  int64_t threads = 0;
  /// Absent where the payload's operations cannot be counted.
  std::optional<int64_t> operations;
  bool wasChecked = false, wasCheckSampled = false;
};

/// As `1.25 ms`.
std::string formatSeconds(double seconds);

/// One line for each counter, with what it means.
std::string formatCounters(const RotaSimCounters &counters);

} // namespace rota

#endif // ROTA_RUNTIME_MEASUREMENT_H
