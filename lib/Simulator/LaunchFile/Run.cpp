//===- Run.cpp - Runs a launch file through the driver API ----------------===//

#include "Driver/Api.h"

#include "rota/Runtime/DeviceBuffer.h"
#include "rota/Simulator/LaunchFile.h"

#include <cmath>
#include <cstring>
#include <deque>

using namespace rota;
using namespace rota::sim;

// clang-format off
static constexpr cuda::Function<Handle *, const char *> kModuleLoad{"cuModuleLoad"};
static constexpr cuda::Function<Handle *, Handle, const char *> kGetFunction{"cuModuleGetFunction"};
static constexpr cuda::Function<int *, FunctionAttribute, Handle> kGetAttribute{"cuFuncGetAttribute"};
static constexpr cuda::Function<Handle, FunctionAttribute, int> kSetAttribute{"cuFuncSetAttribute"};
static constexpr cuda::Function<Handle, size_t, size_t *, size_t *> kGetParameter{"cuFuncGetParamInfo"};
static constexpr cuda::Function<const LaunchConfig *, Handle, void **, void **> kLaunch{"cuLaunchKernelEx"};
static constexpr cuda::Function<void *, unsigned, uint32_t, DevicePointer, const uint64_t *,
    const uint64_t *, const uint32_t *, const uint32_t *, unsigned, unsigned, unsigned, unsigned>
    kEncodeTiled{"cuTensorMapEncodeTiled"};
// clang-format on

namespace {
/// A parameter on its way to the kernel.
struct Argument {
  /// Room for a tensor map, with its alignment.
  alignas(128) std::array<char, 128> bytes = {};
  size_t size = 0;
  std::optional<DeviceBuffer> buffer;
};
} // namespace

static Status prepare(Argument &argument, const LaunchParameter &parameter,
                      Gpu &gpu) {
  if (!parameter.buffer) {
    argument.size = parameter.scalarBytes.copy(argument.bytes.data(),
                                               argument.bytes.size());
    return {};
  }
  Result<DeviceBuffer> buffer =
      DeviceBuffer::allocate(gpu, parameter.buffer->contents.getBytes());
  ROTA_TRY(buffer);
  DevicePointer address =
      argument.buffer.emplace(std::move(*buffer)).getAddress();
  std::memcpy(argument.bytes.data(), &address, sizeof address);
  argument.size = parameter.encoding ? argument.bytes.size() : sizeof address;
  if (!parameter.encoding)
    return {};
  const TensorMapEncoding &map = *parameter.encoding;
  return gpu.getDriver().call(kEncodeTiled, argument.bytes.data(), map.dataType,
                              map.sizes.size(), address, map.sizes.data(),
                              map.strides.data(), map.box.data(),
                              map.elementStrides.data(), map.interleave,
                              map.swizzle, map.promotion, map.fill);
}

/// The driver would read as many bytes as the kernel declares, on trust.
static Status checkArguments(const cuda::Driver &driver, Handle function,
                             const LaunchFile &launch,
                             const std::deque<Argument> &arguments) {
  std::vector<size_t> sizes;
  for (size_t offset = 0, size = 0;
       driver.call(kGetParameter, function, sizes.size(), &offset, &size);)
    sizes.push_back(size);
  if (sizes.size() != arguments.size())
    return makeProblem("'", launch.entry, "' has ", sizes.size(),
                       " parameters, but the launch file has ",
                       arguments.size());
  for (size_t i = 0; i < sizes.size(); ++i)
    if (sizes[i] != arguments[i].size)
      return makeProblem("parameter ", i, " of '", launch.entry, "' has ",
                         sizes[i], " bytes, but '", launch.parameters[i].name,
                         "' has ", arguments[i].size);
  return {};
}

static Status start(const cuda::Driver &driver, Handle function,
                    const LaunchFile &launch, void **arguments) {
  if (launch.dynamicSharedBytes > 0)
    ROTA_TRY(driver.call(kSetAttribute, function,
                         FunctionAttribute::MaxDynamicSharedBytes,
                         launch.dynamicSharedBytes));
  int isExplicit = 0, requiredWidth = 0;
  ROTA_TRY(driver.call(kGetAttribute, &isExplicit,
                       FunctionAttribute::ClusterSizeMustBeSet, function));
  ROTA_TRY(driver.call(kGetAttribute, &requiredWidth,
                       FunctionAttribute::RequiredClusterWidth, function));
  bool hasCluster = isExplicit || requiredWidth ||
                    launch.cluster != std::array<uint32_t, 3>{1, 1, 1};

  LaunchAttribute cluster{LaunchAttribute::kClusterDimension, {}};
  LaunchConfig config{{}, {},       launch.dynamicSharedBytes,
                      0,  &cluster, hasCluster};
  std::ranges::copy(launch.cluster, cluster.value);
  std::ranges::copy(launch.grid, config.grid);
  std::ranges::copy(launch.block, config.block);
  return driver.call(kLaunch, &config, function, arguments, nullptr);
}

Status rota::runLaunch(LaunchFile &launch, Gpu &gpu) {
  const cuda::Driver &driver = gpu.getDriver();
  Handle module = 0, function = 0;
  if (Status loaded = driver.call(kModuleLoad, &module, launch.ptxPath.c_str());
      !loaded)
    return makeProblem("cannot load '", launch.ptxPath,
                       "': ", loaded.getProblem().message);
  if (!driver.call(kGetFunction, &function, module, launch.entry.c_str()))
    return makeProblem("'", launch.ptxPath, "' has no .entry called '",
                       launch.entry, "'");

  std::deque<Argument> arguments;
  std::vector<void *> pointers;
  for (const LaunchParameter &parameter : launch.parameters) {
    if (Status prepared = prepare(arguments.emplace_back(), parameter, gpu);
        !prepared)
      return makeProblem("cannot pass '", parameter.name,
                         "': ", prepared.getProblem().message);
    pointers.push_back(arguments.back().bytes.data());
  }
  ROTA_TRY(checkArguments(driver, function, launch, arguments));
  ROTA_TRY(start(driver, function, launch, pointers.data()));
  if (Status ended = driver.call(cuda::kContextSynchronize); !ended)
    return makeProblem("'", launch.entry,
                       "' faulted: ", ended.getProblem().message);

  for (size_t i = 0; i < arguments.size(); ++i) {
    LaunchParameter &parameter = launch.parameters[i];
    if (!parameter.buffer)
      continue;
    ROTA_TRY(arguments[i].buffer->checkFences(parameter.name));
    ROTA_TRY(arguments[i].buffer->download(
        parameter.buffer->contents.getBuffer().getBytes()));
  }
  return {};
}

static bool matches(const LaunchBuffer &buffer, size_t index) {
  const Tensor &actual = buffer.contents, &expected = *buffer.expected;
  double got = actual.get(index), wanted = expected.get(index);
  double tolerance =
      buffer.absoluteTolerance + buffer.relativeTolerance * std::fabs(wanted);
  // A double cannot tell large integers apart.
  if (tolerance == 0 && !isFloat(actual.getType()) &&
      actual.getType() == expected.getType())
    return actual.getBits(index) == expected.getBits(index);
  return got == wanted ||
         (std::isfinite(wanted) && std::fabs(got - wanted) <= tolerance);
}

Result<size_t> rota::compareOutputs(const LaunchFile &launch) {
  size_t compared = 0;
  for (const LaunchParameter &parameter : launch.parameters) {
    if (!parameter.buffer || !parameter.buffer->expected)
      continue;
    ++compared;
    const Tensor &actual = parameter.buffer->contents;
    size_t mismatches = 0, first = 0;
    for (size_t index = 0; index < actual.size(); ++index)
      if (!matches(*parameter.buffer, index) && mismatches++ == 0)
        first = index;
    if (mismatches > 0)
      return makeProblem(
          "mismatch in ", mismatches, " of the ", actual.size(),
          " elements of '", parameter.name, "'; the first is at ",
          formatIndex(first, actual.getShape()), ": ", actual.format(first),
          " instead of ", parameter.buffer->expected->format(first));
  }
  return compared;
}
