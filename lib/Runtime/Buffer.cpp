//===- Buffer.cpp - Memory between two fences -----------------------------===//

#include "rota/Runtime/Buffer.h"

#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

using namespace rota;

/// The system would promise more than this, and kill the process on its use.
static size_t getInstalledMemory() {
  struct sysinfo info = {};
  if (sysinfo(&info) != 0)
    return SIZE_MAX / 2;
  return (info.totalram + info.totalswap) * info.mem_unit;
}

Result<Buffer> Buffer::allocate(size_t size, Placement placement) {
  auto outOfMemory = [&] {
    return makeProblem("there is not enough memory for ", size, " bytes");
  };
  static const size_t installedMemory = getInstalledMemory();
  if (size > installedMemory)
    return outOfMemory();

  auto pageSize = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  size_t usableSize = (size + pageSize - 1) / pageSize * pageSize;
  size_t mappedSize = usableSize + 2 * kFenceSize;
  void *address =
      mmap(nullptr, mappedSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (address == MAP_FAILED)
    return outOfMemory();

  Buffer buffer;
  buffer.mapping = {static_cast<char *>(address), Unmap{mappedSize}};
  char *usable = buffer.mapping.get() + kFenceSize;
  if (mprotect(usable, usableSize, PROT_READ | PROT_WRITE) != 0)
    return outOfMemory();
  // Only advice, which NumPy also gives for large arrays.
  madvise(usable, usableSize, MADV_HUGEPAGE);

  size_t slack = placement == Placement::AtUpperFence ? usableSize - size : 0;
  buffer.bytes = {usable + slack, size};
  return buffer;
}

void Buffer::setWritable(bool isWritable) const {
  mprotect(mapping.get() + kFenceSize,
           mapping.get_deleter().size - 2 * kFenceSize,
           isWritable ? PROT_READ | PROT_WRITE : PROT_READ);
}

void Buffer::Unmap::operator()(char *address) const { munmap(address, size); }
