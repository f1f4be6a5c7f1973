//===- Allocations.cpp - Allocating and freeing memory --------------------===//

#include "Driver/Device.h"
#include "Memory/AddressMap.h"

using namespace rota;
using namespace rota::sim;

/// The device's one pool, from which stream-ordered allocations come.
static constexpr Handle kPool = 8;

static Error allocate(Device &device, const void *owner, DevicePointer *pointer,
                      size_t size) {
  if (!pointer)
    return Error::InvalidValue;
  Allocation *allocation = device.memory.allocate(size, owner);
  return allocation ? setResult(pointer, allocation->address)
                    : Error::OutOfMemory;
}

ROTA_DRIVER_API cuMemAlloc_v2(DevicePointer *pointer, size_t size) {
  return withContext([&](Device &device, Context &context) {
    return size ? allocate(device, &context, pointer, size)
                : Error::InvalidValue;
  });
}

/// The pool's memory belongs to the device, and outlives a context.
ROTA_DRIVER_API cuMemAllocAsync(DevicePointer *pointer, size_t size,
                                Handle stream) {
  return withContext(
      [&](Device &device, Context &) {
        return size ? allocate(device, &device, pointer, size)
                    : setResult(pointer, 0);
      },
      stream);
}

ROTA_DRIVER_API cuMemFreeAsync(DevicePointer pointer, Handle stream) {
  return withContext(
      [&](Device &device, Context &) {
        if (!pointer)
          return Error::Success;
        Allocation *allocation = device.memory.findNearest(pointer);
        if (!allocation || allocation->address != pointer ||
            !allocation->variable.empty())
          return device.refuse(
              Error::InvalidValue, "invalid_call",
              {"cannot free ", Hex{pointer}, ": no allocation starts there"});
        device.memory.free(*allocation);
        return Error::Success;
      },
      stream);
}

ROTA_DRIVER_API cuMemFree_v2(DevicePointer pointer) {
  return cuMemFreeAsync(pointer, 0);
}

ROTA_DRIVER_API cuMemGetAddressRange_v2(DevicePointer *base, size_t *size,
                                        DevicePointer pointer) {
  return withContext([&](Device &device, Context &) {
    Allocation *allocation = device.memory.find(pointer, 1);
    if (!allocation)
      return Error::NotFound;
    if (base)
      *base = allocation->address;
    if (size)
      *size = allocation->size;
    return Error::Success;
  });
}

ROTA_DRIVER_API cuMemGetInfo_v2(size_t *free, size_t *total) {
  return withContext([&](Device &device, Context &) {
    if (free)
      *free = GlobalMemory::kCapacity - device.memory.getUsedBytes();
    if (total)
      *total = GlobalMemory::kCapacity;
    return Error::Success;
  });
}

/// Copies can use this memory; kernels cannot.
ROTA_DRIVER_API cuMemAllocHost_v2(void **pointer, size_t size) {
  return withContext([&](Device &device, Context &context) {
    if (!pointer)
      return Error::InvalidValue;
    if (size > GlobalMemory::kCapacity)
      return Error::OutOfMemory;
    *pointer = std::aligned_alloc(GlobalMemory::kAlignment,
                                  alignTo(size + 1, GlobalMemory::kAlignment));
    if (!*pointer)
      return Error::OutOfMemory;
    device.hostAllocations[*pointer] = context.handle;
    return Error::Success;
  });
}

ROTA_DRIVER_API cuMemFreeHost(void *pointer) {
  return withContext([&](Device &device, Context &) {
    if (pointer && !device.hostAllocations.erase(pointer))
      return Error::InvalidValue;
    std::free(pointer);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuDeviceGetMemPool(Handle *pool, int ordinal) {
  return withDevice([&](Device &) {
    return ordinal ? Error::InvalidDevice : setResult(pool, kPool);
  });
}

ROTA_DRIVER_API cuDeviceGetDefaultMemPool(Handle *pool, int ordinal) {
  return cuDeviceGetMemPool(pool, ordinal);
}

/// The attributes steer the reuse of freed memory, and this pool reuses none.
ROTA_DRIVER_API cuMemPoolSetAttribute(Handle pool, int attribute,
                                      const void *value) {
  constexpr int kLastAttribute = 8;
  return withDevice([&](Device &) {
    bool isValid =
        pool == kPool && value && attribute >= 1 && attribute <= kLastAttribute;
    return isValid ? Error::Success : Error::InvalidValue;
  });
}
