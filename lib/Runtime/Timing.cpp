//===- Timing.cpp - How long a kernel takes -------------------------------===//

#include "rota/Runtime/Timing.h"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>

using namespace rota;

/// A sample this long makes the cost of reading the clock negligible.
static constexpr double kMinSampleSeconds = 100e-6;
static constexpr size_t kMinSamples = 5;
static constexpr size_t kMaxSamples = 1 << 20;
static constexpr double kWarmUpShare = 0.2;

namespace {
class Stopwatch {
public:
  double getSeconds() const {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

/// The values of the memref arguments at one moment.
class Snapshot {
public:
  Snapshot(const Signature &signature, std::span<Tensor> arguments) {
    for (size_t i = 0; i < arguments.size(); ++i)
      if (signature.arguments[i].kind == Parameter::Kind::MemRef)
        saved.emplace_back(&arguments[i], arguments[i].getBytes());
  }

  bool isCurrent() const {
    return std::all_of(saved.begin(), saved.end(), [](const auto &entry) {
      return entry.first->getBytes() == entry.second;
    });
  }

  void restore() const {
    for (const auto &[tensor, bytes] : saved)
      if (tensor->getBytes() != bytes)
        bytes.copy(tensor->data(), bytes.size());
  }

private:
  std::vector<std::pair<Tensor *, std::string>> saved;
};
} // namespace

/// For how long this process's threads have been ready to run with no core.
static double getSecondsWaited() {
  double total = 0;
  std::error_code error;
  for (const auto &thread :
       std::filesystem::directory_iterator("/proc/self/task", error)) {
    double running = 0, waiting = 0;
    std::ifstream(thread.path() / "schedstat") >> running >> waiting;
    total += waiting * 1e-9;
  }
  return total;
}

static double getQuantile(const std::vector<double> &sorted, double share) {
  double position = share * static_cast<double>(sorted.size() - 1);
  auto below = static_cast<size_t>(position);
  size_t above = std::min(below + 1, sorted.size() - 1);
  double weight = position - static_cast<double>(below);
  return sorted[below] + weight * (sorted[above] - sorted[below]);
}

Timing rota::summarizeTimes(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  Timing timing;
  timing.samples = times.size();
  timing.min = times.front();
  timing.max = times.back();
  timing.median = getQuantile(times, 0.5);
  if (timing.median > 0)
    timing.spread =
        (getQuantile(times, 0.75) - getQuantile(times, 0.25)) / timing.median;
  return timing;
}

Result<Timing> rota::timeKernel(const CompiledKernel &kernel,
                                std::span<Tensor> arguments,
                                double minSeconds) {
  Result<std::vector<Tensor>> results = kernel.allocateResults(arguments);
  if (!results)
    return results.getProblem();
  KernelCall call = kernel.bind(arguments, *results);

  // A kernel that keeps changing its arguments would drift towards infinities
  // or slow subnormals, so each of its calls starts from the same values.
  Snapshot initial(kernel.getSignature(), arguments);
  KernelStatus status = call();
  if (status != KernelStatus::Success)
    return makeProblem(explain(status));
  bool drifts = false;
  if (!initial.isCurrent()) {
    Snapshot afterOneCall(kernel.getSignature(), arguments);
    drifts = call() != KernelStatus::Success || !afterOneCall.isCurrent();
  }

  size_t calls = 1;
  auto takeSample = [&] {
    if (drifts)
      initial.restore();
    Stopwatch stopwatch;
    for (size_t i = 0; i < calls && status == KernelStatus::Success; ++i)
      status = call();
    return stopwatch.getSeconds();
  };

  Stopwatch warmUp;
  while (status == KernelStatus::Success) {
    if (takeSample() < kMinSampleSeconds && !drifts)
      calls *= 2;
    else if (warmUp.getSeconds() >= kWarmUpShare * minSeconds)
      break;
  }

  std::vector<double> times;
  double waitedBefore = getSecondsWaited();
  Stopwatch total;
  while (times.size() < kMinSamples ||
         (times.size() < kMaxSamples && total.getSeconds() < minSeconds))
    times.push_back(takeSample() / static_cast<double>(calls));
  if (status != KernelStatus::Success)
    return makeProblem(explain(status));

  double waitShare = (getSecondsWaited() - waitedBefore) / total.getSeconds();
  Timing timing = summarizeTimes(std::move(times));
  timing.waitShare = std::max(waitShare, 0.0);
  timing.callsPerSample = calls;
  return timing;
}
