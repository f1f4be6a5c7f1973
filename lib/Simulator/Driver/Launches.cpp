//===- Launches.cpp - Holds a launch to its limits, and runs it -----------===//

#include "Driver/Device.h"
#include "Machine/Grid.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
/// Each check names the cause and the limit.
struct LaunchChecker {
  Device &device;
  const LoadedFunction &function;
  const LaunchShape &shape;
  const Function &syntax = *function.kernel->function;
  const Chip &chip = function.kernel->module->getChip();

  Error refuse(Error error, Pieces reason) const {
    return device.refuse(error, "invalid_launch",
                         {"cannot launch '", syntax.name, "': ", join(reason)});
  }
  Error checkExtents(const char *what, Dim3 size, Dim3 limit) const;
  Error checkBlock() const;
  Error checkCluster() const;
  Error check(bool isCooperative) const;
};
} // namespace

Error LaunchChecker::checkExtents(const char *what, Dim3 size,
                                  Dim3 limit) const {
  for (unsigned axis = 0; axis < 3; ++axis)
    if (size[axis] == 0 || size[axis] > limit[axis])
      return refuse(Error::InvalidValue,
                    {"the ", what, " is ", size.formatSize(), ", but its ",
                     std::string_view("xyz").substr(axis, 1),
                     " must be from 1 to ", limit[axis]});
  return Error::Success;
}

Error LaunchChecker::checkBlock() const {
  uint64_t threads = shape.block.getCount();
  if (threads > kMaxThreadsPerBlock)
    return refuse(Error::InvalidValue,
                  {"a block of ", shape.block.formatSize(), " has ", threads,
                   " threads; the limit is ", kMaxThreadsPerBlock});
  if (syntax.requiredBlock && shape.block != *syntax.requiredBlock)
    return refuse(Error::InvalidValue,
                  {"the block is ", shape.block.formatSize(),
                   ", but .reqntid requires ",
                   syntax.requiredBlock->formatSize()});
  if (threads > function.getMaxThreads())
    return refuse(Error::InvalidValue, {"a block has ", threads,
                                        " threads; the limit of .maxntid is ",
                                        function.getMaxThreads()});
  if (shape.dynamicSharedBytes >
      static_cast<uint64_t>(function.maxDynamicSharedBytes))
    return refuse(Error::InvalidValue,
                  {"it asks for ", shape.dynamicSharedBytes,
                   " bytes of dynamic shared memory; its limit is ",
                   function.maxDynamicSharedBytes,
                   ", which cuFuncSetAttribute can raise to ",
                   chip.maxSharedBytes - function.kernel->staticSharedBytes});
  return checkExtents(
      "block", shape.block,
      {kMaxThreadsPerBlock, kMaxThreadsPerBlock, kMaxBlockDepth});
}

Error LaunchChecker::checkCluster() const {
  auto refuseSize = [&](Pieces reason) {
    return refuse(Error::InvalidClusterSize, reason);
  };
  if (!shape.hasExplicitCluster)
    return syntax.needsCluster
               ? refuseSize({".explicitcluster requires a cluster size"})
               : Error::Success;

  std::string size = shape.cluster.formatSize();
  if (!chip.hasClusters() && shape.cluster != Dim3())
    return refuseSize({"a cluster of ", size,
                       " needs sm_90, but the chip is sm_", chip.version});
  if (function.requiredCluster && shape.cluster != *function.requiredCluster)
    return refuseSize({"the cluster is ", size, ", but the kernel requires ",
                       function.requiredCluster->formatSize()});
  // Consumer chips have no clusters beyond the portable size.
  unsigned limit = function.allowsLargeClusters && chip.version < 120
                       ? kMaxClusterSize
                       : kMaxPortableClusterSize;
  if (syntax.maxClusterSize)
    limit = std::min(limit, syntax.maxClusterSize);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (shape.cluster[axis] == 0 || shape.cluster[axis] > limit ||
        shape.cluster.getCount() > limit)
      return refuseSize({"the cluster is ", size,
                         ", but it must have from 1 to ", limit, " blocks"});
  }
  for (unsigned axis = 0; axis < 3; ++axis)
    if (shape.grid[axis] % shape.cluster[axis])
      return refuseSize({"the cluster of ", size,
                         " does not divide the grid of ",
                         shape.grid.formatSize()});
  return Error::Success;
}

Error LaunchChecker::check(bool isCooperative) const {
  Error error = checkExtents("grid", shape.grid,
                             {kMaxGridWidth, kMaxGridHeight, kMaxGridHeight});
  if (error == Error::Success)
    error = checkBlock();
  if (error == Error::Success)
    error = checkCluster();
  if (error != Error::Success || !isCooperative)
    return error;
  uint64_t limit = chip.multiprocessors *
                   countResidentBlocks(chip, shape.block.getCount(),
                                       function.kernel->staticSharedBytes +
                                           shape.dynamicSharedBytes);
  if (shape.grid.getCount() > limit)
    return refuse(Error::CooperativeLaunchTooLarge,
                  {"only ", limit, " of its ", shape.grid.getCount(),
                   " blocks can be resident at once"});
  return Error::Success;
}

/// Arguments come one by one, or packed in a buffer that `extra` describes.
static std::optional<std::vector<char>>
packArguments(const Kernel &kernel, void **arguments, void **extra) {
  constexpr uintptr_t kBufferKey = 1, kSizeKey = 2;
  std::vector<char> bytes(kernel.parameterBytes);
  if (extra) {
    const void *buffer = nullptr;
    const size_t *size = nullptr;
    for (; *extra; extra += 2) {
      auto key = std::bit_cast<uintptr_t>(extra[0]);
      if (key == kBufferKey)
        buffer = extra[1];
      else if (key == kSizeKey)
        size = static_cast<const size_t *>(extra[1]);
      else
        return std::nullopt;
    }
    if (arguments || !buffer || !size || *size < bytes.size())
      return std::nullopt;
    std::copy_n(static_cast<const char *>(buffer), bytes.size(), bytes.begin());
    return bytes;
  }
  for (const Routine::Slot &slot : kernel.parameters) {
    if (!arguments || !*arguments)
      return std::nullopt;
    std::memcpy(bytes.data() + slot.offset, *arguments++, slot.size);
  }
  return bytes;
}

static Error getError(Fault fault) {
  switch (fault) {
  case Fault::GlobalOutOfBounds:
  case Fault::SharedOutOfBounds:
  case Fault::LocalOutOfBounds:
    return Error::IllegalAddress;
  case Fault::MisalignedAddress:
    return Error::MisalignedAddress;
  case Fault::Deadlock:
    return Error::LaunchTimeout;
  case Fault::InvalidOperand:
    return Error::IllegalInstruction;
  case Fault::StackOverflow:
    return Error::HardwareStackError;
  case Fault::Assertion:
    return Error::Assert;
  default:
    return Error::LaunchFailed;
  }
}

ROTA_DRIVER_API cuLaunchKernelEx(const LaunchConfig *config, Handle handle,
                                 void **arguments, void **extra) {
  if (!config || (config->attributeCount && !config->attributes))
    return Error::InvalidValue;
  return withContext(
      [&](Device &device, Context &context) {
        auto found = device.functions.find(handle);
        if (found == device.functions.end() ||
            found->second.context != context.handle)
          return Error::InvalidHandle;
        const LoadedFunction &function = found->second;

        auto toDim3 = [](const unsigned *size) {
          return Dim3{size[0], size[1], size[2]};
        };
        std::optional<Dim3> cluster = function.requiredCluster;
        bool isCooperative = false;
        for (const LaunchAttribute &attribute :
             std::span(config->attributes, config->attributeCount)) {
          if (attribute.id == LaunchAttribute::kClusterDimension)
            cluster = toDim3(attribute.value);
          isCooperative |= attribute.id == LaunchAttribute::kCooperative &&
                           attribute.value[0];
        }
        LaunchShape shape{toDim3(config->grid), toDim3(config->block),
                          cluster.value_or(Dim3()), cluster.has_value(),
                          config->sharedBytes};
        LaunchChecker checker{device, function, shape};
        if (Error error = checker.check(isCooperative); error != Error::Success)
          return error;
        std::optional<std::vector<char>> parameters =
            packArguments(*function.kernel, arguments, extra);
        if (!parameters)
          return checker.refuse(Error::InvalidValue,
                                {"its arguments are missing, or given twice"});

        LaunchOptions options = device.options;
        if (device.isRepeatable)
          options.threads = 1;
        Launch launch(*function.kernel, shape, std::move(*parameters),
                      device.memory, options, ++device.launches);
        runGrid(launch);
        addCounters(device.counters, launch.counters);
        for (Report &report : launch.reports)
          device.addReport(std::move(report));
        if (launch.firstFault)
          context.stickyError = getError(*launch.firstFault);
        return Error::Success;
      },
      config->stream);
}

ROTA_DRIVER_API cuLaunchKernel(Handle function, unsigned gridX, unsigned gridY,
                               unsigned gridZ, unsigned blockX, unsigned blockY,
                               unsigned blockZ, unsigned sharedBytes,
                               Handle stream, void **arguments, void **extra) {
  LaunchConfig config{{gridX, gridY, gridZ},
                      {blockX, blockY, blockZ},
                      sharedBytes,
                      stream,
                      nullptr,
                      0};
  return cuLaunchKernelEx(&config, function, arguments, extra);
}

ROTA_DRIVER_API
cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Handle handle,
                                            int threads, size_t sharedBytes) {
  return withContext([&](Device &device, Context &) {
    auto found = device.functions.find(handle);
    if (found == device.functions.end() || threads <= 0 ||
        sharedBytes > UINT32_MAX)
      return Error::InvalidValue;
    const Kernel &kernel = *found->second.kernel;
    return setResult(
        blocks, countResidentBlocks(kernel.module->getChip(), threads,
                                    kernel.staticSharedBytes + sharedBytes));
  });
}
