//===- DeviceChoice.h - What runs a GPU target's code -----------*- C++ -*-===//

#ifndef ROTA_RUNTIME_DEVICECHOICE_H
#define ROTA_RUNTIME_DEVICECHOICE_H

#include "rota/Runtime/Gpu.h"
#include "rota/Runtime/Signature.h"

namespace rota {

enum class DeviceChoice : uint8_t { Auto, Cuda, Simulator };

/// Parses `auto`, `cuda` or `sim`.
std::optional<DeviceChoice> parseDeviceChoice(std::string_view name);

struct ChosenGpu {
  std::shared_ptr<Gpu> gpu;
  /// What to tell the user, if the choice was not theirs.
  std::string note;
};

/// Opens a device for code that was compiled for `chips`. `Auto` takes a GPU
/// that can run it, else the simulator.
Result<ChosenGpu> chooseGpu(DeviceChoice choice,
                            std::span<const std::string> chips);

/// Likewise for a kernel. One for a CPU gets a null GPU, and only under `Auto`.
Result<ChosenGpu> chooseGpu(DeviceChoice choice, const Signature &signature);

} // namespace rota

#endif // ROTA_RUNTIME_DEVICECHOICE_H
