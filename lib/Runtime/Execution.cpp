//===- Execution.cpp - Runs a kernel that is not trusted ------------------===//

#include "rota/Runtime/Execution.h"

#include <algorithm>

using namespace rota;

using Arguments = std::span<const Tensor>;
using Outputs = std::vector<Output>;

namespace {
/// What the results hold before a call.
enum class Fill : uint8_t { Zeros, FirstPoison, SecondPoison };
} // namespace

std::optional<Sampling> rota::parseSampling(std::string_view name) {
  if (name == "auto")
    return Sampling::WhenSlow;
  if (name == "always")
    return Sampling::Always;
  if (name == "never")
    return Sampling::Never;
  return std::nullopt;
}

std::string Simulation::describeSample() const {
  return "the simulator ran " + std::to_string(counters.blocksSimulated) +
         " of " + std::to_string(counters.blocksLaunched) +
         " blocks, including the grid's corners; only what they wrote is "
         "compared";
}

/// One of two bit patterns. For a float it is a quiet NaN with a payload that
/// no operation produces, and that a sum carries along.
static uint64_t getPoison(ElementType type, Fill fill) {
  uint64_t pattern =
      fill == Fill::SecondPoison ? 0x5a5a5a5a5a5a5a5a : 0xa5a5a5a5a5a5a5a5;
  pattern >>= 64 - 8 * getByteSize(type);
  switch (type) {
  case ElementType::F16:
    return pattern | 0x7e00;
  case ElementType::BF16:
    return pattern | 0x7fc0;
  case ElementType::F32:
    return pattern | 0x7fc00000;
  case ElementType::F64:
    return pattern | 0x7ff8000000000000;
  default:
    return pattern;
  }
}

static void poison(Tensor &tensor, Fill fill) {
  uint64_t bits = getPoison(tensor.getType(), fill);
  for (size_t i = 0, size = tensor.size(); i < size; ++i)
    tensor.setBits(i, bits);
}

/// Empty if there is none.
static std::vector<bool> findPoison(const Output &output, Fill fill) {
  const Tensor &tensor = output.values;
  uint64_t bits = getPoison(tensor.getType(), fill);
  std::vector<bool> found;
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    if (tensor.getBits(i) != bits || output.isSkipped(i))
      continue;
    found.resize(size);
    found[i] = true;
  }
  return found;
}

/// The elements of `tensor` that the latest launch did not write.
static Result<std::vector<bool>> findSkipped(const SimulatorControls &simulator,
                                             const KernelCall &call,
                                             const Tensor &tensor) {
  Result<std::vector<uint8_t>> written = simulator.getWritten(
      call.getDeviceAddress(tensor), tensor.getBytes().size());
  ROTA_TRY(written);
  std::vector<bool> skipped(tensor.size());
  size_t elementSize = getByteSize(tensor.getType());
  for (size_t i = 0; i < skipped.size(); ++i)
    skipped[i] = !(*written)[i * elementSize];
  return skipped;
}

static Result<std::vector<Tensor>> copyArguments(const Execution &execution,
                                                 Arguments arguments) {
  const Signature &signature = execution.kernel.getSignature();
  std::vector<Tensor> copies;
  for (size_t i = 0; i < arguments.size(); ++i) {
    Result<Tensor> copy = arguments[i].clone(execution.placement);
    ROTA_TRY(copy);
    copy->getBuffer().setWritable(signature.arguments[i].kind ==
                                  Parameter::Kind::MemRef);
    copies.push_back(std::move(*copy));
  }
  return copies;
}

static Result<Outputs> callOnce(const Execution &execution, Arguments arguments,
                                Fill fill) {
  const CompiledKernel &kernel = execution.kernel;
  Result<std::vector<Tensor>> copies = copyArguments(execution, arguments);
  ROTA_TRY(copies);
  Result<std::vector<Tensor>> results =
      kernel.allocateResults(*copies, execution.placement);
  ROTA_TRY(results);
  std::vector<Tensor *> written;
  for (Tensor &result : *results) {
    if (fill != Fill::Zeros)
      poison(result, fill);
    written.push_back(&result);
  }
  for (size_t i = 0; i < copies->size(); ++i)
    if (kernel.getSignature().arguments[i].kind == Parameter::Kind::MemRef)
      written.push_back(&(*copies)[i]);

  if (execution.beforeCall)
    execution.beforeCall(*copies, *results);
  Result<KernelCall> call = KernelCall::bind(kernel, *copies, *results);
  ROTA_TRY(call);
  Status status = call->run();
  SimulatorControls *simulator = kernel.getSimulator();
  if (simulator)
    execution.simulation.counters = simulator->getCounters();
  ROTA_TRY(status);

  Outputs outputs;
  for (Tensor *tensor : written) {
    Result<std::vector<bool>> skipped;
    if (execution.simulation.isSampled())
      skipped = findSkipped(*simulator, *call, *tensor);
    ROTA_TRY(skipped);
    outputs.push_back({std::move(*tensor), {}, std::move(*skipped)});
  }
  return outputs;
}

static uint64_t getStepLimit(Sampling sampling) {
  // The simulator takes a few seconds for these.
  constexpr uint64_t kSlowSteps = 20'000'000;
  if (sampling == Sampling::Never)
    return 0;
  return sampling == Sampling::Always ? 1 : kSlowSteps;
}

/// Whether a sample of blocks says something true of the outputs. It does not
/// if another launch or a copy was to use what the other blocks wrote.
static bool isTelling(const Simulation &simulation, Result<Outputs> &outputs) {
  if (simulation.counters.launches != 1)
    return false;
  return !outputs || std::ranges::any_of(*outputs, [](const Output &output) {
    return std::ranges::count(output.skipped, false) != 0;
  });
}

/// Only a run shows how many launches a call makes, so a sample is tried first.
static Result<Outputs> call(const Execution &execution, Arguments arguments,
                            Fill fill) {
  SimulatorControls *simulator = execution.kernel.getSimulator();
  if (!simulator)
    return callOnce(execution, arguments, fill);

  Simulation &simulation = execution.simulation;
  simulation.counters = {};
  ROTA_TRY(simulator->restart(getStepLimit(simulation.sampling)));
  Result<Outputs> outputs = callOnce(execution, arguments, fill);
  if (simulation.sampling == Sampling::Never || !simulation.isSampled() ||
      isTelling(simulation, outputs))
    return outputs;

  simulation.sampling = Sampling::Never;
  if (!outputs)
    ROTA_TRY(execution.kernel.getGpu()->renewContext());
  return call(execution, arguments, fill);
}

Result<Outputs> Execution::run(Arguments arguments) const {
  return call(*this, arguments, Fill::Zeros);
}

Result<Outputs> Execution::runPoisoned(Arguments arguments) const {
  Result<Outputs> outputs = call(*this, arguments, Fill::FirstPoison);
  ROTA_TRY(outputs);
  std::span<Output> results(outputs->data(),
                            kernel.getSignature().results.size());
  for (Output &result : results)
    result.unwritten = findPoison(result, Fill::FirstPoison);
  if (std::ranges::all_of(
          results, [](Output &result) { return result.unwritten.empty(); }))
    return outputs;

  // A right answer may equal one poison, but it cannot equal both.
  Result<Outputs> second = call(*this, arguments, Fill::SecondPoison);
  ROTA_TRY(second);
  for (size_t output = 0; output < results.size(); ++output) {
    Output &again = (*second)[output];
    again.unwritten = findPoison(again, Fill::SecondPoison);
    std::vector<bool> &unwritten = results[output].unwritten;
    for (size_t i = 0; i < unwritten.size(); ++i)
      unwritten[i] = unwritten[i] && again.isUnwritten(i);
    if (std::ranges::count(unwritten, true) == 0)
      unwritten.clear();
  }
  return outputs;
}
