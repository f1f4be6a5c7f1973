//===- Measurement.cpp - What a benchmark reports -------------------------===//

#include "rota/Runtime/Measurement.h"

#include "rota/Runtime/Text.h"

#include <iomanip>
#include <nlohmann/json.hpp>

using namespace rota;
using Json = nlohmann::ordered_json;

static constexpr int64_t kJsonVersion = 1;

namespace {
struct Counter {
  uint64_t RotaSimCounters::*member;
  std::string_view key, meaning;
};
} // namespace

static constexpr Counter kCounters[] = {
    {&RotaSimCounters::launches, "launches", "kernel launches"},
    {&RotaSimCounters::blocksLaunched, "blocks_launched", "blocks launched"},
    {&RotaSimCounters::blocksSimulated, "blocks_simulated",
     "blocks simulated, which are all that the rest counts"},
    {&RotaSimCounters::warpInstructions, "warp_instructions",
     "PTX instructions, counted once for each warp"},
    {&RotaSimCounters::threadInstructions, "thread_instructions",
     "PTX instructions, counted once for each active thread"},
    {&RotaSimCounters::matrixInstructions, "matrix_instructions",
     "tensor-core instructions, counted once for each warp"},
    {&RotaSimCounters::globalLoadRequests, "global_load_requests",
     "loads of a warp from global memory"},
    {&RotaSimCounters::globalLoadSectors, "global_load_sectors",
     "32-byte sectors that those loads touch"},
    {&RotaSimCounters::globalStoreRequests, "global_store_requests",
     "stores and atomics of a warp in global memory"},
    {&RotaSimCounters::globalStoreSectors, "global_store_sectors",
     "32-byte sectors that those stores touch"},
    {&RotaSimCounters::idealGlobalSectors, "ideal_global_sectors",
     "sectors that both would touch if perfectly coalesced"},
    {&RotaSimCounters::sharedRequests, "shared_requests",
     "accesses of a warp to shared memory"},
    {&RotaSimCounters::bankConflicts, "bank_conflicts",
     "extra passes that bank conflicts add to them"},
    {&RotaSimCounters::bulkCopyBytes, "bulk_copy_bytes",
     "bytes moved by bulk copies (TMA)"},
};

Result<Measurement> Measurement::take(const CompiledKernel &kernel,
                                      std::span<Tensor> arguments,
                                      double minSeconds,
                                      const Simulation &simulation) {
  const Signature &signature = kernel.getSignature();
  Measurement measurement;
  measurement.function = signature.name;
  if (signature.gpu)
    measurement.target = join(signature.chips, ",");
  for (const Tensor &argument : arguments) {
    measurement.shapes.push_back(argument.getShape());
    measurement.bytes += argument.getBytes().size();
  }
  Result<std::vector<Extents>> shapes = kernel.getResultShapes(arguments);
  ROTA_TRY(shapes);
  for (size_t i = 0; i < shapes->size(); ++i)
    measurement.bytes +=
        getByteSize(signature.results[i].elementType, (*shapes)[i]).value_or(0);

  if (kernel.getSimulator()) {
    measurement.counters = simulation.counters;
    return measurement;
  }
  if (kernel.getGpu())
    measurement.gpu = kernel.getGpu()->getDescription().name;
  Result<Timing> timing = timeKernel(kernel, arguments, {minSeconds});
  ROTA_TRY(timing);
  measurement.timing = *timing;
  return measurement;
}

std::string_view Measurement::getWarning() const {
  if (!timing || !timing->isContended())
    return "";
  return "the kernel had to wait for cores, so its time is too long; stop "
         "other work, or lower --threads";
}

static std::optional<double> getGigaRate(std::optional<int64_t> amount,
                                         const std::optional<Timing> &timing) {
  if (!amount || !timing)
    return std::nullopt;
  return static_cast<double>(*amount) / timing->median * 1e-9;
}

static std::string formatFixed(double number, int decimals) {
  std::ostringstream os;
  os << std::fixed << std::setprecision(decimals) << number;
  return os.str();
}

std::string rota::formatSeconds(double seconds) {
  for (const char *unit : {" s", " ms", " us"}) {
    if (seconds >= 1)
      return formatFixed(seconds, 2) + unit;
    seconds *= 1000;
  }
  return formatFixed(seconds, 1) + " ns";
}

std::string rota::formatCounters(const RotaSimCounters &counters) {
  std::ostringstream os;
  os << "simulated, so there is no time; one call counts:\n";
  for (const Counter &counter : kCounters)
    os << std::setw(14) << counters.*counter.member << "  " << counter.meaning
       << '\n';
  return os.str();
}

std::string Measurement::formatText() const {
  if (counters)
    return formatCounters(*counters);

  std::ostringstream os;
  os << "median " << formatSeconds(timing->median) << ", spread "
     << formatFixed(100 * timing->spread, 1) << '%';
  if (operations)
    os << ", " << formatFixed(*getGigaRate(operations, timing), 2)
       << " GFLOP/s";
  os << ", " << formatFixed(*getGigaRate(bytes, timing), 2) << " GB/s\n";

  os << "  " << timing->samples << " samples";
  if (timing->callsPerSample > 1)
    os << " of " << timing->callsPerSample << " calls";
  os << ", from " << formatSeconds(timing->min) << " to "
     << formatSeconds(timing->max) << "; " << (target ? *target + ", " : "");
  if (gpu)
    os << *gpu << '\n';
  else
    os << threads << (threads == 1 ? " thread\n" : " threads\n");
  return os.str();
}

template <typename T>
static Json orNull(const std::optional<T> &value) {
  return value ? Json(*value) : Json();
}

std::string Measurement::formatJson() const {
  auto timed = [&](auto member) {
    return timing ? Json((*timing).*member) : Json();
  };
  Json counts;
  if (counters)
    for (const Counter &counter : kCounters)
      counts[counter.key] = (*counters).*counter.member;
  const char *realDevice = gpu ? "cuda" : "cpu";

  Json json = {{"version", kJsonVersion},
               {"function", function},
               {"target", orNull(target)},
               {"device", counters ? "sim" : realDevice},
               {"gpu", orNull(gpu)},
               {"threads", counters || gpu ? Json() : Json(threads)},
               {"shapes", shapes},
               {"checked", wasChecked},
               {"check_sampled", wasCheckSampled},
               {"median_seconds", timed(&Timing::median)},
               {"min_seconds", timed(&Timing::min)},
               {"max_seconds", timed(&Timing::max)},
               {"spread", timed(&Timing::spread)},
               {"contended", !getWarning().empty()},
               {"samples", timed(&Timing::samples)},
               {"calls_per_sample", timed(&Timing::callsPerSample)},
               {"flops", orNull(operations)},
               {"bytes", bytes},
               {"gflop_per_second", orNull(getGigaRate(operations, timing))},
               {"gb_per_second", orNull(getGigaRate(bytes, timing))},
               {"counters", counts}};
  return json.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false,
                   Json::error_handler_t::replace) +
         '\n';
}
