//===- Timing.cpp - How long a kernel takes -------------------------------===//

#include "rota/Runtime/Timing.h"

#include "EventTimer.h"
#include "rota/Runtime/KernelCall.h"
#include "rota/Runtime/Stopwatch.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

using namespace rota;

/// A sample this long makes the cost of reading the clock negligible.
static constexpr double kMinSampleSeconds = 100e-6;
/// A GPU idles until a sample's first launch reaches it, for some microseconds.
static constexpr double kMinGpuSampleSeconds = 2e-3;
static constexpr size_t kMaxCallsPerSample = 1 << 20;
static constexpr size_t kMaxSamples = 1 << 20;
static constexpr double kWarmUpShare = 0.2;

namespace {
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

/// Times batches of calls.
class Sampler {
public:
  Sampler(const CompiledKernel &kernel, KernelCall &call,
          std::span<Tensor> arguments)
      : kernel(kernel), call(call), arguments(arguments),
        initial(kernel.getSignature(), arguments) {
    if (kernel.getGpu())
      events.emplace(*kernel.getGpu());
  }

  /// Calls the kernel for `seconds`, and chooses the size of a batch.
  Status warmUp(double seconds);
  /// The seconds that one batch takes.
  Result<double> takeSample();
  size_t getCallsPerSample() const { return calls; }

private:
  Status findDrift();

  const CompiledKernel &kernel;
  KernelCall &call;
  std::span<Tensor> arguments;
  Snapshot initial;
  std::optional<EventTimer> events;
  size_t calls = 1;
  /// A kernel that keeps changing its arguments would drift towards infinities
  /// or slow subnormals, so each of its calls starts from the same values.
  bool drifts = false;
};
} // namespace

Status Sampler::findDrift() {
  ROTA_TRY(call.run());
  if (!initial.isCurrent()) {
    Snapshot afterOneCall(kernel.getSignature(), arguments);
    drifts = !call.run() || !afterOneCall.isCurrent();
  }
  return {};
}

Result<double> Sampler::takeSample() {
  if (drifts) {
    initial.restore();
    ROTA_TRY(call.resendMemRefs());
  }
  if (events)
    ROTA_TRY(events->start());
  KernelStatus status = KernelStatus::Success;
  Stopwatch stopwatch;
  for (size_t i = 0; i < calls && status == KernelStatus::Success; ++i)
    status = call();
  double seconds = stopwatch.getSeconds();
  ROTA_TRY(kernel.interpret(status));
  return events ? events->stop() : seconds;
}

Status Sampler::warmUp(double seconds) {
  ROTA_TRY(findDrift());
  double wanted = events ? kMinGpuSampleSeconds : kMinSampleSeconds;
  for (Stopwatch stopwatch;;) {
    Result<double> sample = takeSample();
    ROTA_TRY(sample);
    if (*sample < wanted && !drifts && calls < kMaxCallsPerSample)
      calls *= 2;
    else if (stopwatch.getSeconds() >= seconds)
      return {};
  }
}

/// By default a pool returns its free memory to the system at each wait, and
/// every sample would pay to get the kernel's temporaries back.
static Status keepTemporaries(const Gpu &gpu) {
  const cuda::Driver &driver = gpu.getDriver();
  cuda::Device device = gpu.getDescription().device;
  int hasPools = 0;
  ROTA_TRY(driver.call(cuda::kDeviceGetAttribute, &hasPools,
                       cuda::DeviceAttribute::HasMemoryPools, device));
  if (!hasPools)
    return {};
  cuda::MemoryPool pool = nullptr;
  uint64_t threshold = UINT64_MAX;
  ROTA_TRY(driver.call(cuda::kDeviceGetPool, &pool, device));
  return driver.call(cuda::kPoolSetAttribute, pool,
                     cuda::PoolAttribute::ReleaseThreshold, &threshold);
}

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
                                const TimingPlan &plan) {
  if (kernel.getSimulator())
    return makeProblem("the simulator cannot tell how long a kernel takes");
  if (kernel.getGpu())
    ROTA_TRY(keepTemporaries(*kernel.getGpu()));
  Result<std::vector<Tensor>> results = kernel.allocateResults(arguments);
  ROTA_TRY(results);
  Result<KernelCall> call = KernelCall::bind(kernel, arguments, *results);
  ROTA_TRY(call);
  Sampler sampler(kernel, *call, arguments);
  ROTA_TRY(sampler.warmUp(kWarmUpShare * plan.minSeconds));

  std::vector<double> times;
  size_t calls = sampler.getCallsPerSample();
  double waitedBefore = getSecondsWaited();
  Stopwatch total;
  while (times.size() < plan.minSamples ||
         (times.size() < kMaxSamples && total.getSeconds() < plan.minSeconds)) {
    Result<double> seconds = sampler.takeSample();
    ROTA_TRY(seconds);
    times.push_back(*seconds / static_cast<double>(calls));
  }

  double waitShare = (getSecondsWaited() - waitedBefore) / total.getSeconds();
  Timing timing = summarizeTimes(std::move(times));
  timing.waitShare = kernel.getGpu() ? 0 : std::max(waitShare, 0.0);
  timing.callsPerSample = calls;
  return timing;
}
