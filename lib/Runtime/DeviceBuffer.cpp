//===- DeviceBuffer.cpp - Memory on a GPU ---------------------------------===//

#include "rota/Runtime/DeviceBuffer.h"

using namespace rota;

/// A multiple of the 256 bytes to which the driver aligns an allocation.
static constexpr size_t kFenceSize = 1 << 16;
static constexpr char kFenceByte = '\xff';

Result<DeviceBuffer> DeviceBuffer::allocate(Gpu &gpu, std::string_view bytes) {
  const cuda::Driver &driver = gpu.getDriver();
  DeviceBuffer buffer(driver, bytes.size(),
                      gpu.getSimulator() ? 0 : kFenceSize);
  // The driver refuses to allocate nothing.
  size_t total = std::max<size_t>(bytes.size() + 2 * buffer.fenceSize, 1);
  if (Status status = driver.call(cuda::kMemAlloc, &buffer.allocation, total);
      !status)
    return makeProblem("cannot allocate ", bytes.size(),
                       " bytes on the device: ", status.getProblem().message);
  if (buffer.fenceSize != 0)
    ROTA_TRY(driver.call(cuda::kMemset, buffer.allocation, kFenceByte, total));
  ROTA_TRY(buffer.upload(bytes));
  return buffer;
}

DeviceBuffer::DeviceBuffer(DeviceBuffer &&other) noexcept
    : driver(other.driver), size(other.size), fenceSize(other.fenceSize),
      allocation(std::exchange(other.allocation, 0)) {}

DeviceBuffer::~DeviceBuffer() {
  // This fails only after a kernel's fault, which the call has reported.
  if (allocation != 0)
    std::ignore = driver->call(cuda::kMemFree, allocation);
}

Status DeviceBuffer::upload(std::string_view bytes) const {
  if (bytes.empty())
    return {};
  return driver->call(cuda::kCopyToDevice, getAddress(), bytes.data(),
                      bytes.size());
}

Status DeviceBuffer::download(std::span<char> bytes) const {
  if (bytes.empty())
    return {};
  return driver->call(cuda::kCopyToHost, bytes.data(), getAddress(),
                      bytes.size());
}

Status DeviceBuffer::checkFences(std::string_view name) const {
  if (fenceSize == 0)
    return {};
  std::string fence(fenceSize, '\0');
  for (auto [address, side] :
       {std::pair(allocation, "before"),
        std::pair(getAddress() + size, "past the end of")}) {
    ROTA_TRY(driver->call(cuda::kCopyToHost, fence.data(), address, fenceSize));
    if (fence.find_first_not_of(kFenceByte) != std::string::npos)
      return makeProblem("out-of-bounds write ", side, " '", name, "'");
  }
  return {};
}
