//===- Device.h - The state of the one simulated device ---------*- C++ -*-===//
//
// Every call holds one lock and finishes its work before it returns, which is
// one of the orders that streams allow.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_DRIVER_DEVICE_H
#define ROTA_LIB_SIMULATOR_DRIVER_DEVICE_H

#include "Driver/Api.h"
#include "Machine/Launch.h"

#include <chrono>

namespace rota::sim {

struct Context {
  Handle handle = 0;
  /// A kernel's fault, which every later call returns.
  Error stickyError = Error::Success;
};

struct Stream {
  Handle context;
  unsigned flags;
};

struct Event {
  Handle context;
  bool keepsTime;
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

struct LoadedModule {
  Handle context;
  std::unique_ptr<Module> module;
};

struct LoadedFunction {
  Handle context, module;
  const Kernel *kernel;
  int maxDynamicSharedBytes;
  std::optional<Dim3> requiredCluster;
  int sharedCarveout = -1, allowsLargeClusters = 0, clusterPolicy = 0;

  unsigned getMaxThreads() const;
};

class Device {
public:
  /// It is never destroyed, so that exit handlers can still call the driver.
  static Device &get();
  std::unique_lock<std::recursive_mutex> lock() {
    return std::unique_lock(mutex);
  }

  /// Takes the chip from `name`, or else from the environment.
  bool selectChip(const char *name);

  Handle makeHandle() { return lastHandle += 16; }
  /// The calling thread's contexts; the last is current.
  static std::vector<Handle> &getContextStack();
  /// Drops the context and everything that was made in it.
  void destroyContext(Handle handle);
  /// Whether work can be put into `stream` while `context` is current.
  bool isUsable(Handle stream, const Context &context) const;

  void addReport(Report report);
  /// Reports why a call fails, and returns `error`.
  Error refuse(Error error, const char *kind, Pieces message);

  bool isInitialized = false;
  std::optional<Chip> chip;
  LaunchOptions options;
  /// Overrides the options' threads with one.
  bool isRepeatable = false;
  bool printsReports = true;

  GlobalMemory memory;
  std::map<Handle, Context> contexts;
  std::map<Handle, Stream> streams;
  std::map<Handle, Event> events;
  std::map<Handle, LoadedModule> modules;
  std::map<Handle, LoadedFunction> functions;
  std::map<void *, Handle> hostAllocations;

  /// The primary context keeps its handle, but gets a new id with each life.
  const Handle primaryContext = 16;
  unsigned primaryRetains = 0;
  std::map<Handle, uint64_t> contextIds;

  struct StoredReport {
    Report report;
    RotaSimReport view;
  };
  std::deque<StoredReport> reports;
  RotaSimCounters counters = {};
  uint64_t launches = 0;

private:
  Device();

  std::recursive_mutex mutex;
  Handle lastHandle = primaryContext;
};

/// Runs `body` with the device locked, if the driver is initialized.
Error withDevice(const std::function<Error(Device &)> &body);
/// Likewise, if a healthy context is current and `stream` belongs to it.
Error withContext(const std::function<Error(Device &, Context &)> &body,
                  Handle stream = 0);

/// Stores a call's result, unless there is nowhere to put it.
template <typename T>
Error setResult(T *result, std::type_identity_t<T> value) {
  if (!result)
    return Error::InvalidValue;
  *result = value;
  return Error::Success;
}

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_DRIVER_DEVICE_H
