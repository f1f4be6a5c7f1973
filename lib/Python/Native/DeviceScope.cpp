//===- DeviceScope.cpp - The GPU that a call's arrays are on --------------===//

#include "DeviceScope.h"

#include <map>
#include <mutex>

using namespace rota;
using namespace rota::python;

namespace {
struct PrimaryContext {
  cuda::Driver driver;
  cuda::Context context;
};
} // namespace

/// It is never released, as the modules that kernels have loaded live in it.
static Result<PrimaryContext> getPrimaryContext(int ordinal) {
  static std::mutex mutex;
  static std::map<int, PrimaryContext> known;
  std::scoped_lock lock(mutex);
  if (auto found = known.find(ordinal); found != known.end())
    return found->second;

  Result<cuda::Driver> driver = cuda::Driver::load(cuda::kLibraryName);
  ROTA_TRY(driver);
  cuda::Device device = 0;
  cuda::Context context = nullptr;
  ROTA_TRY(driver->call(cuda::kInit, /*flags=*/0));
  ROTA_TRY(driver->call(cuda::kDeviceGet, &device, ordinal));
  ROTA_TRY(driver->call(cuda::kPrimaryContextRetain, &context, device));
  return known.emplace(ordinal, PrimaryContext{*driver, context}).first->second;
}

Status DeviceScope::enter(int ordinal) {
  Result<PrimaryContext> primary = getPrimaryContext(ordinal);
  ROTA_TRY(primary);
  ROTA_TRY(primary->driver.call(cuda::kContextPush, primary->context));
  driver = primary->driver;
  return {};
}

DeviceScope::~DeviceScope() {
  if (cuda::Context popped = nullptr; driver)
    std::ignore = driver->call(cuda::kContextPop, &popped);
}
