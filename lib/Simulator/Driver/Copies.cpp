//===- Copies.cpp - Copying and filling memory ----------------------------===//

#include "Driver/Device.h"
#include "Memory/AddressMap.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
enum class Side : uint8_t { Host, Device, Either };
} // namespace

/// The host's view of `size` bytes; null, with a report, if there is none.
static char *resolve(Device &device, uint64_t address, size_t size, Side side) {
  bool isOnDevice = address >= kGlobalWindow;
  if (side == Side::Device || (side == Side::Either && isOnDevice)) {
    if (Allocation *allocation = device.memory.find(address, size))
      return allocation->getBytes(address);
    device.refuse(Error::InvalidValue, "invalid_call",
                  {"the ", size, " bytes at ", Hex{address},
                   " are not inside one device allocation"});
    return nullptr;
  }
  if (address && !isOnDevice)
    return std::bit_cast<char *>(address);
  device.refuse(Error::InvalidValue, "invalid_call",
                {Hex{address}, " is not a host address"});
  return nullptr;
}

static Error copy(uint64_t to, Side toSide, uint64_t from, Side fromSide,
                  size_t size, Handle stream) {
  return withContext(
      [&](Device &device, Context &) {
        if (size == 0)
          return Error::Success;
        char *target = resolve(device, to, size, toSide);
        const char *source =
            target ? resolve(device, from, size, fromSide) : nullptr;
        if (!source)
          return Error::InvalidValue;
        std::memmove(target, source, size);
        device.memory.noteCopy(to, size);
        return Error::Success;
      },
      stream);
}

ROTA_DRIVER_API cuMemcpyHtoDAsync_v2(DevicePointer to, const void *from,
                                     size_t size, Handle stream) {
  return copy(to, Side::Device, std::bit_cast<uint64_t>(from), Side::Host, size,
              stream);
}

ROTA_DRIVER_API cuMemcpyDtoHAsync_v2(void *to, DevicePointer from, size_t size,
                                     Handle stream) {
  return copy(std::bit_cast<uint64_t>(to), Side::Host, from, Side::Device, size,
              stream);
}

ROTA_DRIVER_API cuMemcpyDtoDAsync_v2(DevicePointer to, DevicePointer from,
                                     size_t size, Handle stream) {
  return copy(to, Side::Device, from, Side::Device, size, stream);
}

ROTA_DRIVER_API cuMemcpyAsync(DevicePointer to, DevicePointer from, size_t size,
                              Handle stream) {
  return copy(to, Side::Either, from, Side::Either, size, stream);
}

ROTA_DRIVER_API cuMemcpyHtoD_v2(DevicePointer to, const void *from,
                                size_t size) {
  return cuMemcpyHtoDAsync_v2(to, from, size, 0);
}

ROTA_DRIVER_API cuMemcpyDtoH_v2(void *to, DevicePointer from, size_t size) {
  return cuMemcpyDtoHAsync_v2(to, from, size, 0);
}

ROTA_DRIVER_API cuMemcpyDtoD_v2(DevicePointer to, DevicePointer from,
                                size_t size) {
  return cuMemcpyDtoDAsync_v2(to, from, size, 0);
}

ROTA_DRIVER_API cuMemcpy(DevicePointer to, DevicePointer from, size_t size) {
  return cuMemcpyAsync(to, from, size, 0);
}

template <typename T>
static Error fill(DevicePointer to, T value, size_t count, Handle stream) {
  return withContext(
      [&](Device &device, Context &) {
        if (count == 0)
          return Error::Success;
        if (to % sizeof(T) || count > GlobalMemory::kCapacity)
          return Error::InvalidValue;
        char *bytes = resolve(device, to, count * sizeof(T), Side::Device);
        if (!bytes)
          return Error::InvalidValue;
        for (size_t i = 0; i < count; ++i)
          std::memcpy(bytes + i * sizeof(T), &value, sizeof(T));
        device.memory.noteCopy(to, count * sizeof(T));
        return Error::Success;
      },
      stream);
}

ROTA_DRIVER_API cuMemsetD8Async(DevicePointer to, uint8_t value, size_t count,
                                Handle stream) {
  return fill(to, value, count, stream);
}

ROTA_DRIVER_API cuMemsetD16Async(DevicePointer to, uint16_t value, size_t count,
                                 Handle stream) {
  return fill(to, value, count, stream);
}

ROTA_DRIVER_API cuMemsetD32Async(DevicePointer to, uint32_t value, size_t count,
                                 Handle stream) {
  return fill(to, value, count, stream);
}

ROTA_DRIVER_API cuMemsetD8_v2(DevicePointer to, uint8_t value, size_t count) {
  return fill(to, value, count, 0);
}

ROTA_DRIVER_API cuMemsetD16_v2(DevicePointer to, uint16_t value, size_t count) {
  return fill(to, value, count, 0);
}

ROTA_DRIVER_API cuMemsetD32_v2(DevicePointer to, uint32_t value, size_t count) {
  return fill(to, value, count, 0);
}
