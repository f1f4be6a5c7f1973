//===- Race.h - Which of several kernels is fastest -------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_RACE_H
#define ROTA_RUNTIME_RACE_H

#include "rota/Runtime/Timing.h"

#include <functional>
#include <optional>

namespace rota {

/// The arguments of each call on which kernels are compared. A kernel's time is
/// the geometric mean over them.
using Calls = std::vector<std::vector<Tensor>>;

struct Screening {
  double seconds = 0, spread = 0;
  /// Whether the timing was cut short, as the kernel cannot win.
  bool isSlow = false;
  /// Whether other work took the cores each time that it was tried.
  bool isContended = false;
};

/// Times one of many kernels briefly. `best` is the least time so far.
Result<Screening> screen(const CompiledKernel &kernel, Calls &calls,
                         std::optional<double> best);

/// How many of the fastest by `screen` then race against the default.
inline constexpr size_t kMaxChallengers = 4;

struct RaceResult {
  /// The median of each entrant's times.
  std::vector<double> seconds;
  size_t winner = 0;
  /// Of the rounds between the default and the best of the rest, how many the
  /// latter won. Both are 0 if there was no such pair.
  int wins = 0, rounds = 0;
};

/// Has the entrants take turns at `time`, so that a drift of the machine hits
/// them alike. If `firstIsDefault`, the first wins unless another is faster
/// beyond doubt.
Result<RaceResult> race(size_t entrants, bool firstIsDefault,
                        const std::function<Result<double>(size_t)> &time);

/// All take the same arguments, as their addresses can matter.
Result<RaceResult> race(std::span<const CompiledKernel> kernels,
                        bool firstIsDefault, Calls &calls);

} // namespace rota

#endif // ROTA_RUNTIME_RACE_H
