//===- Device.cpp - The state of the one simulated device -----------------===//

#include "Driver/Device.h"

#include <cstdio>

using namespace rota;
using namespace rota::sim;

Device::Device() {
  const char *strict = std::getenv("ROTA_SIM_STRICT");
  options.isStrict = strict && *strict && std::string_view(strict) != "0";
}

Device &Device::get() {
  static auto *device = new Device;
  return *device;
}

bool Device::selectChip(const char *name) {
  if (!name)
    name = std::getenv("ROTA_SIM_CHIP");
  Result<Chip> found = findChip(name && *name ? name : "sm_90");
  if (found)
    chip = *found;
  else
    refuse(Error::NoDevice, "unknown_chip", {found.getProblem().message});
  return static_cast<bool>(found);
}

std::vector<Handle> &Device::getContextStack() {
  // A plain pointer has no destructor, and so outlives the thread's others.
  static std::map<const void *, std::vector<Handle>> *stacks =
      new std::remove_pointer_t<decltype(stacks)>;
  thread_local std::vector<Handle> *stack = nullptr;
  if (!stack) {
    // A new thread may have the address of one that has ended.
    stack = &(*stacks)[static_cast<const void *>(&stack)];
    stack->clear();
  }
  return *stack;
}

void Device::destroyContext(Handle handle) {
  auto isOwned = [&](const auto &entry) {
    return entry.second.context == handle;
  };
  std::erase_if(functions, isOwned);
  std::erase_if(modules, isOwned);
  std::erase_if(streams, isOwned);
  std::erase_if(events, isOwned);
  std::erase_if(hostAllocations, [&](const auto &entry) {
    if (entry.second == handle)
      std::free(entry.first);
    return entry.second == handle;
  });
  memory.freeAllOf(&contexts.at(handle));
  contexts.erase(handle);
}

bool Device::isUsable(Handle stream, const Context &context) const {
  auto found = streams.find(stream);
  return isDefaultStream(stream) ||
         (found != streams.end() && found->second.context == context.handle);
}

void Device::addReport(Report report) {
  // A kernel that runs many times need not repeat its warnings.
  for (const StoredReport &earlier : reports)
    if (!report.isError && earlier.report.kind == report.kind &&
        earlier.report.ptxLine == report.ptxLine &&
        earlier.report.sourceLine == report.sourceLine)
      return;
  if (printsReports)
    std::fputs(report.text.c_str(), stderr);
  auto &[kept, view] =
      reports.emplace_back(StoredReport{std::move(report), {}});
  view = {kept.isError,
          kept.kind,
          kept.text.c_str(),
          kept.ptxLine,
          kept.sourceFile.c_str(),
          kept.sourceLine,
          kept.sourceColumn};
}

Error Device::refuse(Error error, const char *kind, Pieces message) {
  addReport({true, kind, join({"simulator: error: ", join(message), "\n"})});
  return error;
}

Error sim::withDevice(const std::function<Error(Device &)> &body) {
  Device &device = Device::get();
  auto lock = device.lock();
  return device.isInitialized ? body(device) : Error::NotInitialized;
}

Error sim::withContext(const std::function<Error(Device &, Context &)> &body,
                       Handle stream) {
  return withDevice([&](Device &device) {
    const std::vector<Handle> &stack = Device::getContextStack();
    if (stack.empty())
      return Error::InvalidContext;
    auto found = device.contexts.find(stack.back());
    if (found == device.contexts.end())
      return Error::ContextIsDestroyed;
    Context &context = found->second;
    if (context.stickyError != Error::Success)
      return context.stickyError;
    return device.isUsable(stream, context) ? body(device, context)
                                            : Error::InvalidHandle;
  });
}
