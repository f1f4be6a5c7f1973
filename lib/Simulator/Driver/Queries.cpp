//===- Queries.cpp - Initialization, and facts about the device -----------===//

#include "Driver/Device.h"

#include <cstdio>

using namespace rota;
using namespace rota::sim;

ROTA_DRIVER_API cuInit(unsigned flags) {
  if (flags != 0)
    return Error::InvalidValue;
  Device &device = Device::get();
  auto lock = device.lock();
  device.isInitialized = device.chip || device.selectChip(nullptr);
  return device.isInitialized ? Error::Success : Error::NoDevice;
}

ROTA_DRIVER_API cuDriverGetVersion(int *version) {
  return setResult(version, 13000);
}

ROTA_DRIVER_API cuDeviceGetCount(int *count) {
  return withDevice([&](Device &) { return setResult(count, 1); });
}

ROTA_DRIVER_API cuDeviceGet(int *result, int ordinal) {
  return withDevice([&](Device &) {
    return ordinal ? Error::InvalidDevice : setResult(result, 0);
  });
}

ROTA_DRIVER_API cuDeviceGetName(char *name, int size, int ordinal) {
  return withDevice([&](Device &device) {
    if (ordinal != 0)
      return Error::InvalidDevice;
    if (!name || size <= 0)
      return Error::InvalidValue;
    std::snprintf(name, size, "Rota's simulator of sm_%u",
                  device.chip->version);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuDeviceTotalMem_v2(size_t *bytes, int ordinal) {
  return withDevice([&](Device &) {
    return ordinal ? Error::InvalidDevice
                   : setResult(bytes, GlobalMemory::kCapacity);
  });
}

/// What is not listed is a feature that the simulator lacks, or a speed: 0.
static unsigned getAttribute(const Chip &chip, int attribute) {
  const std::pair<int, unsigned> values[] = {
      {/*MAX_THREADS_PER_BLOCK*/ 1, kMaxThreadsPerBlock},
      {/*MAX_BLOCK_DIM_X*/ 2, kMaxThreadsPerBlock},
      {/*MAX_BLOCK_DIM_Y*/ 3, kMaxThreadsPerBlock},
      {/*MAX_BLOCK_DIM_Z*/ 4, kMaxBlockDepth},
      {/*MAX_GRID_DIM_X*/ 5, kMaxGridWidth},
      {/*MAX_GRID_DIM_Y*/ 6, kMaxGridHeight},
      {/*MAX_GRID_DIM_Z*/ 7, kMaxGridHeight},
      {/*MAX_SHARED_MEMORY_PER_BLOCK*/ 8, kDefaultSharedBytes},
      {/*TOTAL_CONSTANT_MEMORY*/ 9, kMaxConstantBytes},
      {/*WARP_SIZE*/ 10, kWarpSize},
      {/*MAX_REGISTERS_PER_BLOCK*/ 12, kRegistersPerBlock},
      {/*MULTIPROCESSOR_COUNT*/ 16, chip.multiprocessors},
      {/*MAX_THREADS_PER_MULTIPROCESSOR*/ 39, chip.maxThreadsPerMultiprocessor},
      {/*UNIFIED_ADDRESSING*/ 41, 1},
      {/*COMPUTE_CAPABILITY_MAJOR*/ 75, chip.version / 10},
      {/*COMPUTE_CAPABILITY_MINOR*/ 76, chip.version % 10},
      {/*MAX_SHARED_MEMORY_PER_MULTIPROCESSOR*/ 81,
       chip.maxSharedBytes + kReservedSharedBytes},
      {/*MAX_REGISTERS_PER_MULTIPROCESSOR*/ 82, kRegistersPerBlock},
      {/*COOPERATIVE_LAUNCH*/ 95, 1},
      {/*MAX_SHARED_MEMORY_PER_BLOCK_OPTIN*/ 97, chip.maxSharedBytes},
      {/*MAX_BLOCKS_PER_MULTIPROCESSOR*/ 106, chip.maxBlocksPerMultiprocessor},
      {/*RESERVED_SHARED_MEMORY_PER_BLOCK*/ 111, kReservedSharedBytes},
      {/*MEMORY_POOLS_SUPPORTED*/ 115, 1},
      {/*CLUSTER_LAUNCH*/ 120, chip.hasClusters()},
      {/*TENSOR_MAP_ACCESS_SUPPORTED*/ 127, chip.hasClusters()}};
  for (auto [key, value] : values)
    if (key == attribute)
      return value;
  return 0;
}

ROTA_DRIVER_API cuDeviceGetAttribute(int *value, int attribute, int ordinal) {
  constexpr int kLastAttribute = 147;
  return withDevice([&](Device &device) {
    if (ordinal != 0)
      return Error::InvalidDevice;
    if (attribute < 1 || attribute > kLastAttribute)
      return Error::InvalidValue;
    return setResult(value, getAttribute(*device.chip, attribute));
  });
}
