//===- GlobalMemory.h - The device's allocations ----------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MEMORY_GLOBALMEMORY_H
#define ROTA_LIB_SIMULATOR_MEMORY_GLOBALMEMORY_H

#include "Memory/Shadow.h"
#include "Memory/UnwrittenBytes.h"

#include <mutex>
#include <string>

namespace rota::sim {

class Allocation {
public:
  uint64_t address = 0, size = 0;
  std::unique_ptr<char[]> bytes;
  /// The context that it goes away with.
  const void *owner = nullptr;
  /// The name of the module's variable that it holds, if it holds one.
  std::string variable;
  bool isConstant = false;
  UnwrittenBytes unwritten;

  bool contains(uint64_t first, uint64_t count) const {
    return count <= size && first - address <= size - count;
  }
  char *getBytes(uint64_t first) const { return &bytes[first - address]; }

  /// The accesses of the current or latest launch. Any thread may ask.
  Shadow &getShadow();

private:
  friend class GlobalMemory;

  std::mutex mutex;
  std::unique_ptr<Shadow> shadow;
  std::atomic<bool> hasShadow = false;
};

/// Each allocation lies in the middle of a vast slot of its own, so that an
/// address says which one it was meant for, however far it has strayed.
class GlobalMemory {
public:
  static constexpr uint64_t kCapacity = uint64_t{16} << 30;
  /// What the driver promises. Allocations get no more, unless they ask.
  static constexpr uint64_t kAlignment = 256;

  explicit GlobalMemory(uint64_t capacity = kCapacity) : capacity(capacity) {}

  /// Poisoned memory, or null if there is not enough.
  Allocation *allocate(uint64_t size, const void *owner,
                       uint64_t alignment = kAlignment);
  void free(const Allocation &allocation);
  void freeAllOf(const void *owner);
  uint64_t getUsedBytes() const { return usedBytes; }

  /// The allocation whose slot holds `address`, or null.
  Allocation *findNearest(uint64_t address) const;
  /// The allocation that holds all of these bytes, or null.
  Allocation *find(uint64_t address, uint64_t size) const;

  /// Launches are ordered, so each starts with a clean slate.
  void forgetAccesses();

  /// Tells the allocation that holds these bytes, if one does, that the host
  /// has written them.
  void noteCopy(uint64_t address, uint64_t size) const;

  /// For fresh memory, here and in blocks.
  Filler filler;

private:
  std::vector<std::unique_ptr<Allocation>> slots;
  size_t nextSlot = 0;
  uint64_t capacity, usedBytes = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MEMORY_GLOBALMEMORY_H
