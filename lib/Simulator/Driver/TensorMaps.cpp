//===- TensorMaps.cpp - Encodes tensor maps -------------------------------===//

#include "Driver/Device.h"
#include "Memory/TensorMap.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

static Error store(Device &device, void *bytes, const TensorMap &map) {
  std::string violation = map.findViolation();
  if (std::bit_cast<uintptr_t>(bytes) % TensorMap::kAlignment)
    violation = join({"the CUtensorMap itself is not aligned to ",
                      TensorMap::kAlignment, " bytes"});
  if (!violation.empty())
    return device.refuse(Error::InvalidValue, "invalid_tensor_map",
                         {"invalid tensor map: ", violation});
  std::memset(bytes, 0, TensorMap::kBytes);
  std::memcpy(bytes, &map, sizeof map);
  return Error::Success;
}

ROTA_DRIVER_API
cuTensorMapEncodeTiled(void *result, unsigned dataType, uint32_t rank,
                       DevicePointer address, const uint64_t *sizes,
                       const uint64_t *strides, const uint32_t *box,
                       const uint32_t *steps, unsigned interleave,
                       unsigned swizzle, unsigned promotion, unsigned fill) {
  return withContext([&](Device &device, Context &) {
    constexpr unsigned kLastPromotion = 3;
    if (!device.chip->hasClusters())
      return device.refuse(Error::NotSupported, "invalid_tensor_map",
                           {"tensor maps need sm_90, but the chip is sm_",
                            device.chip->version});
    if (!result || !sizes || (rank > 1 && !strides) || !box || !steps ||
        promotion > kLastPromotion)
      return Error::InvalidValue;
    // What is too large for its field stays too large to be valid.
    auto narrow = [](unsigned value) -> uint8_t {
      return std::min(value, 255U);
    };
    TensorMap map{address,
                  {},
                  {},
                  {},
                  {},
                  narrow(rank),
                  narrow(dataType),
                  narrow(interleave),
                  narrow(swizzle),
                  narrow(fill)};
    for (unsigned i = 0; i < rank && rank <= TensorMap::kMaxRank; ++i) {
      map.sizes[i] = sizes[i];
      map.box[i] = box[i];
      map.steps[i] = narrow(steps[i]);
      if (i > 0)
        map.strides[i - 1] = strides[i - 1];
    }
    return store(device, result, map);
  });
}

ROTA_DRIVER_API cuTensorMapReplaceAddress(void *bytes, DevicePointer address) {
  return withContext([&](Device &device, Context &) {
    if (!bytes)
      return Error::InvalidValue;
    TensorMap map;
    std::memcpy(&map, bytes, sizeof map);
    map.address = address;
    return store(device, bytes, map);
  });
}
