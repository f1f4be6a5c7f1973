//===- Contexts.cpp - Contexts, and which is current ----------------------===//

#include "Driver/Device.h"

using namespace rota;
using namespace rota::sim;

static void createContext(Device &device, Handle handle) {
  device.contexts[handle].handle = handle;
  device.contextIds[handle] = device.makeHandle();
}

static Error withPrimary(int ordinal,
                         const std::function<Error(Device &)> &body) {
  return withDevice([&](Device &device) {
    return ordinal ? Error::InvalidDevice : body(device);
  });
}

ROTA_DRIVER_API cuDevicePrimaryCtxRetain(Handle *context, int ordinal) {
  return withPrimary(ordinal, [&](Device &device) {
    if (!context)
      return Error::InvalidValue;
    if (!device.contexts.contains(device.primaryContext))
      createContext(device, device.primaryContext);
    ++device.primaryRetains;
    return setResult(context, device.primaryContext);
  });
}

/// A reset is no release: those who have retained the context still must.
ROTA_DRIVER_API cuDevicePrimaryCtxReset_v2(int ordinal) {
  return withPrimary(ordinal, [](Device &device) {
    if (device.contexts.contains(device.primaryContext))
      device.destroyContext(device.primaryContext);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuDevicePrimaryCtxRelease_v2(int ordinal) {
  return withPrimary(ordinal, [&](Device &device) {
    if (device.primaryRetains == 0)
      return Error::InvalidContext;
    return --device.primaryRetains ? Error::Success
                                   : cuDevicePrimaryCtxReset_v2(ordinal);
  });
}

ROTA_DRIVER_API cuDevicePrimaryCtxGetState(int ordinal, unsigned *flags,
                                           int *isActive) {
  return withPrimary(ordinal, [&](Device &device) {
    if (!flags)
      return Error::InvalidValue;
    *flags = 0;
    return setResult(isActive, device.contexts.contains(device.primaryContext));
  });
}

ROTA_DRIVER_API cuCtxCreate_v2(Handle *context, unsigned flags, int ordinal) {
  return withPrimary(ordinal, [&](Device &device) {
    if (!context || flags > 0xff)
      return Error::InvalidValue;
    *context = device.makeHandle();
    createContext(device, *context);
    Device::getContextStack().push_back(*context);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuCtxCreate_v4(Handle *context, const void *parameters,
                               unsigned flags, int ordinal) {
  return cuCtxCreate_v2(context, flags, ordinal);
}

ROTA_DRIVER_API cuCtxDestroy_v2(Handle context) {
  return withDevice([&](Device &device) {
    if (!context)
      return Error::InvalidValue;
    if (!device.contexts.contains(context) || context == device.primaryContext)
      return Error::InvalidContext;
    std::vector<Handle> &stack = Device::getContextStack();
    if (!stack.empty() && stack.back() == context)
      stack.pop_back();
    device.destroyContext(context);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuCtxPushCurrent_v2(Handle context) {
  return withDevice([&](Device &device) {
    if (!device.contexts.contains(context))
      return context ? Error::InvalidContext : Error::InvalidValue;
    Device::getContextStack().push_back(context);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuCtxPopCurrent_v2(Handle *context) {
  return withDevice([&](Device &) {
    std::vector<Handle> &stack = Device::getContextStack();
    if (stack.empty())
      return Error::InvalidContext;
    if (context)
      *context = stack.back();
    stack.pop_back();
    return Error::Success;
  });
}

ROTA_DRIVER_API cuCtxSetCurrent(Handle context) {
  return withDevice([&](Device &device) {
    if (context && !device.contexts.contains(context))
      return Error::InvalidContext;
    std::vector<Handle> &stack = Device::getContextStack();
    if (!stack.empty())
      stack.pop_back();
    if (context)
      stack.push_back(context);
    return Error::Success;
  });
}

static Handle getCurrentContext() {
  const std::vector<Handle> &stack = Device::getContextStack();
  return stack.empty() ? 0 : stack.back();
}

ROTA_DRIVER_API cuCtxGetCurrent(Handle *context) {
  return withDevice(
      [&](Device &) { return setResult(context, getCurrentContext()); });
}

/// Null stands for the current context.
static Error
withNamedContext(Handle handle,
                 const std::function<Error(Device &, Context &)> &body) {
  return withDevice([&](Device &device) {
    Handle chosen = handle ? handle : getCurrentContext();
    auto found = device.contexts.find(chosen);
    if (found != device.contexts.end())
      return body(device, found->second);
    return device.contextIds.contains(chosen) ? Error::ContextIsDestroyed
                                              : Error::InvalidContext;
  });
}

ROTA_DRIVER_API cuCtxGetId(Handle handle, unsigned long long *id) {
  return withNamedContext(handle, [&](Device &device, Context &context) {
    return setResult(id, device.contextIds.at(context.handle));
  });
}

ROTA_DRIVER_API cuCtxGetDevice_v2(int *ordinal, Handle handle) {
  return withNamedContext(
      handle, [&](Device &, Context &) { return setResult(ordinal, 0); });
}

ROTA_DRIVER_API cuCtxGetDevice(int *ordinal) {
  return cuCtxGetDevice_v2(ordinal, 0);
}

ROTA_DRIVER_API cuCtxSynchronize_v2(Handle handle) {
  return withNamedContext(
      handle, [](Device &, Context &context) { return context.stickyError; });
}

ROTA_DRIVER_API cuCtxSynchronize() { return cuCtxSynchronize_v2(0); }
