//===- DeviceBuffer.h - Memory on a GPU -------------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_DEVICEBUFFER_H
#define ROTA_RUNTIME_DEVICEBUFFER_H

#include "rota/Runtime/Gpu.h"

namespace rota {

/// The simulator faults at an access outside a buffer, but a GPU may not. There
/// a buffer lies between two fences, whose bytes read as NaNs and show a write.
class DeviceBuffer {
public:
  /// Allocates a copy of `bytes`. `gpu` must outlive it.
  static Result<DeviceBuffer> allocate(Gpu &gpu, std::string_view bytes);

  DeviceBuffer(DeviceBuffer &&other) noexcept;
  DeviceBuffer &operator=(DeviceBuffer &&) = delete;
  ~DeviceBuffer();

  cuda::Address getAddress() const { return allocation + fenceSize; }

  /// `bytes` has the buffer's size. The copy is in order with the default
  /// stream's work.
  Status upload(std::string_view bytes) const;
  Status download(std::span<char> bytes) const;

  /// Fails if something has written to a fence of this buffer, called `name`.
  Status checkFences(std::string_view name) const;

private:
  DeviceBuffer(const cuda::Driver &driver, size_t size, size_t fenceSize)
      : driver(&driver), size(size), fenceSize(fenceSize) {}

  const cuda::Driver *driver;
  size_t size, fenceSize;
  cuda::Address allocation = 0;
};

} // namespace rota

#endif // ROTA_RUNTIME_DEVICEBUFFER_H
