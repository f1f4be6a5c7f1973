//===- Buffer.h - Memory between two fences ---------------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_BUFFER_H
#define ROTA_RUNTIME_BUFFER_H

#include "rota/Runtime/Result.h"

#include <cstdint>
#include <memory>
#include <span>

namespace rota {

/// Fences are whole pages, so a buffer can be sure to touch only one of them.
enum class Placement : uint8_t {
  /// Aligned to a page. An access just before the buffer faults.
  AtLowerFence,
  /// An access just past the buffer faults.
  AtUpperFence
};

/// Zeroed memory with inaccessible pages on either side, so that a stray kernel
/// faults instead of corrupting its caller.
class Buffer {
public:
  static constexpr size_t kFenceSize = 1 << 20;

  static Result<Buffer> allocate(size_t size, Placement placement);

  std::span<char> getBytes() const { return bytes; }

  /// While a buffer is not writable, a write to it faults.
  void setWritable(bool isWritable) const;

private:
  struct Unmap {
    size_t size;
    void operator()(char *address) const;
  };

  std::unique_ptr<char, Unmap> mapping;
  std::span<char> bytes;
};

} // namespace rota

#endif // ROTA_RUNTIME_BUFFER_H
