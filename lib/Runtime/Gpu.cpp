//===- Gpu.cpp - A GPU or the simulator, ready for use --------------------===//

#include "rota/Runtime/Gpu.h"

#include "rota/Runtime/Text.h"

#include <algorithm>
#include <array>
#include <charconv>

using namespace rota;

bool rota::canRun(Capability device, std::string_view chip) {
  constexpr std::string_view kPrefix = "sm_";
  if (!chip.starts_with(kPrefix))
    return false;
  Capability needed = 0;
  std::from_chars(chip.data() + kPrefix.size(), chip.data() + chip.size(),
                  needed);
  // The suffix allows instructions that no later chip need have.
  return chip.ends_with('a') ? device == needed : device >= needed;
}

static Result<Gpu::Description> describe(const cuda::Driver &driver,
                                         int ordinal) {
  cuda::Device device = 0;
  std::array<char, 256> name = {};
  int major = 0, minor = 0;
  ROTA_TRY(driver.call(cuda::kDeviceGet, &device, ordinal));
  ROTA_TRY(
      driver.call(cuda::kDeviceGetName, name.data(), name.size() - 1, device));
  ROTA_TRY(driver.call(cuda::kDeviceGetAttribute, &major,
                       cuda::DeviceAttribute::MajorVersion, device));
  ROTA_TRY(driver.call(cuda::kDeviceGetAttribute, &minor,
                       cuda::DeviceAttribute::MinorVersion, device));
  return Gpu::Description{device, name.data(), 10 * major + minor};
}

Result<Gpu::Description> Gpu::find(const cuda::Driver &driver,
                                   std::span<const std::string> chips) {
  int count = 0;
  ROTA_TRY(driver.call(cuda::kInit, /*flags=*/0));
  ROTA_TRY(driver.call(cuda::kDeviceGetCount, &count));
  if (count == 0)
    return makeProblem("the CUDA driver has no device");

  std::vector<std::string> unfit;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    Result<Description> found = describe(driver, ordinal);
    ROTA_TRY(found);
    if (std::ranges::any_of(chips, [&](const std::string &chip) {
          return canRun(found->capability, chip);
        }))
      return found;
    unfit.push_back(found->name + " (sm_" + std::to_string(found->capability) +
                    ")");
  }
  return makeProblem("code for ", join(chips, ","), " cannot run on ",
                     join(unfit, " or "));
}

Result<std::shared_ptr<Gpu>> Gpu::open(const cuda::Driver &driver,
                                       std::span<const std::string> chips) {
  std::shared_ptr<Gpu> gpu(new Gpu(driver));
  if (gpu->simulator && !chips.empty())
    ROTA_TRY(gpu->simulator->selectChip(chips.front()));
  Result<Description> description = find(driver, chips);
  ROTA_TRY(description);
  gpu->description = std::move(*description);
  ROTA_TRY(gpu->renewContext());
  return gpu;
}

Status Gpu::releaseContext() {
  if (!std::exchange(context, nullptr))
    return {};
  // A context that is released stays current until it is replaced.
  ROTA_TRY(driver.call(cuda::kContextSetCurrent, nullptr));
  return driver.call(cuda::kPrimaryContextRelease, description.device);
}

Status Gpu::renewContext() {
  ROTA_TRY(releaseContext());
  ROTA_TRY(
      driver.call(cuda::kPrimaryContextRetain, &context, description.device));
  return driver.call(cuda::kContextSetCurrent, context);
}

// All work has been waited for, so an error here only repeats a reported one.
Gpu::~Gpu() { std::ignore = releaseContext(); }
