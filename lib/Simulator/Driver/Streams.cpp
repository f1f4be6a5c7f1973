//===- Streams.cpp - Streams and events -----------------------------------===//

#include "Driver/Device.h"

using namespace rota;
using namespace rota::sim;

ROTA_DRIVER_API cuStreamCreate(Handle *stream, unsigned flags) {
  constexpr unsigned kNonBlocking = 1;
  return withContext([&](Device &device, Context &context) {
    if (!stream || flags > kNonBlocking)
      return Error::InvalidValue;
    *stream = device.makeHandle();
    device.streams[*stream] = {context.handle, flags};
    return Error::Success;
  });
}

ROTA_DRIVER_API cuStreamCreateWithPriority(Handle *stream, unsigned flags,
                                           int priority) {
  return cuStreamCreate(stream, flags);
}

ROTA_DRIVER_API cuStreamDestroy_v2(Handle stream) {
  return withDevice([&](Device &device) {
    return device.streams.erase(stream) ? Error::Success : Error::InvalidHandle;
  });
}

/// A stream that was created knows its context; a default one is the current's.
static Error withStream(Handle stream,
                        const std::function<Error(Device &, Context &)> &body) {
  return withDevice([&](Device &device) {
    const std::vector<Handle> &stack = Device::getContextStack();
    if (isDefaultStream(stream)) {
      if (stack.empty())
        return Error::InvalidContext;
      auto found = device.contexts.find(stack.back());
      return found == device.contexts.end() ? Error::ContextIsDestroyed
                                            : body(device, found->second);
    }
    auto found = device.streams.find(stream);
    return found == device.streams.end()
               ? Error::InvalidHandle
               : body(device, device.contexts.at(found->second.context));
  });
}

ROTA_DRIVER_API cuStreamGetCtx(Handle stream, Handle *result) {
  return withStream(stream, [&](Device &, Context &context) {
    return setResult(result, context.handle);
  });
}

ROTA_DRIVER_API cuStreamGetCtx_v2(Handle stream, Handle *context,
                                  Handle *greenContext) {
  if (greenContext)
    *greenContext = 0;
  return cuStreamGetCtx(stream, context);
}

ROTA_DRIVER_API cuStreamGetFlags(Handle stream, unsigned *flags) {
  return withStream(stream, [&](Device &device, Context &) {
    return setResult(
        flags, isDefaultStream(stream) ? 0 : device.streams.at(stream).flags);
  });
}

ROTA_DRIVER_API cuStreamSynchronize(Handle stream) {
  return withStream(
      stream, [](Device &, Context &context) { return context.stickyError; });
}

ROTA_DRIVER_API cuStreamQuery(Handle stream) {
  return cuStreamSynchronize(stream);
}

ROTA_DRIVER_API cuStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return withStream(stream, [&](Device &device, Context &context) {
    return device.events.contains(event) ? context.stickyError
                                         : Error::InvalidHandle;
  });
}

ROTA_DRIVER_API cuEventCreate(Handle *event, unsigned flags) {
  constexpr unsigned kDisableTiming = 2, kAllFlags = 7;
  return withContext([&](Device &device, Context &context) {
    if (!event || flags > kAllFlags)
      return Error::InvalidValue;
    *event = device.makeHandle();
    device.events[*event] = {context.handle, !(flags & kDisableTiming),
                             std::nullopt};
    return Error::Success;
  });
}

ROTA_DRIVER_API cuEventDestroy_v2(Handle event) {
  return withDevice([&](Device &device) {
    return device.events.erase(event) ? Error::Success : Error::InvalidHandle;
  });
}

ROTA_DRIVER_API cuEventRecord(Handle event, Handle stream) {
  return withStream(stream, [&](Device &device, Context &context) {
    auto found = device.events.find(event);
    if (found == device.events.end() || found->second.context != context.handle)
      return Error::InvalidHandle;
    found->second.recorded = std::chrono::steady_clock::now();
    return context.stickyError;
  });
}

ROTA_DRIVER_API cuEventSynchronize(Handle event) {
  return withDevice([&](Device &device) {
    auto found = device.events.find(event);
    return found == device.events.end()
               ? Error::InvalidHandle
               : device.contexts.at(found->second.context).stickyError;
  });
}

ROTA_DRIVER_API cuEventQuery(Handle event) { return cuEventSynchronize(event); }

/// This is how long the simulation took, which says nothing about a GPU.
ROTA_DRIVER_API cuEventElapsedTime(float *milliseconds, Handle start,
                                   Handle end) {
  return withDevice([&](Device &device) {
    for (Handle event : {start, end}) {
      if (Error error = cuEventSynchronize(event); error != Error::Success)
        return error;
      if (!device.events.at(event).keepsTime ||
          !device.events.at(event).recorded)
        return Error::InvalidHandle;
    }
    std::chrono::duration<float, std::milli> elapsed =
        *device.events.at(end).recorded - *device.events.at(start).recorded;
    return setResult(milliseconds, elapsed.count());
  });
}

ROTA_DRIVER_API cuEventElapsedTime_v2(float *milliseconds, Handle start,
                                      Handle end) {
  return cuEventElapsedTime(milliseconds, start, end);
}
