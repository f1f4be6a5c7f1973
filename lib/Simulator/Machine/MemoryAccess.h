//===- MemoryAccess.h - One instruction's checked use of memory -*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_MEMORYACCESS_H
#define ROTA_LIB_SIMULATOR_MACHINE_MEMORYACCESS_H

#include "Machine/Cluster.h"

namespace rota::sim {

/// Checks bounds, alignment and order for each piece of memory that an
/// instruction touches, and counts what the request would cost.
///
/// It keeps the latest piece's page locked, so the caller may read and write
/// those bytes atomically until its next call. Use only one at a time.
class MemoryAccess {
public:
  /// Generic addresses must lie in `space`, unless that is `Generic`.
  MemoryAccess(Warp &warp, AccessKind kind, Space space);
  MemoryAccess(const MemoryAccess &) = delete;
  ~MemoryAccess() { unlock(); }

  /// The `size` bytes at a generic address, which must be aligned to `size`, a
  /// power of two. Null after a fault. A plain store passes what it will store.
  char *touch(unsigned lane, uint64_t address, unsigned size,
              const void *newBytes = nullptr) {
    return touchPart(lane, address, size, size, newBytes);
  }
  /// Likewise for only the first `size` bytes of an aligned `whole`.
  char *touchPart(unsigned lane, uint64_t address, unsigned size,
                  unsigned whole, const void *newBytes = nullptr);
  /// Likewise for a range of any size and alignment.
  char *touchRange(unsigned lane, uint64_t address, uint64_t size);

  /// Adds the `touch`es so far to the counters, as one request of `size` bytes
  /// for each lane.
  void countRequest(unsigned size);

  /// The block whose shared memory the latest piece lay in, or null.
  Block *getBlock() const { return region.block; }

  /// Where an asynchronous access lists what its wait must complete.
  std::vector<PendingRange> *pending = nullptr;
  /// Bulk copies and `wgmma` see ordinary writes only through a proxy fence.
  bool isAsyncProxy = false;

private:
  /// Contiguous memory: an allocation, or one block's or thread's own.
  struct Region {
    uint64_t address = 0, size = 0;
    char *bytes = nullptr;
    /// Null for what cannot be raced on.
    Shadow *shadow = nullptr;
    UnwrittenBytes *unwritten = nullptr;
    Block *block = nullptr;

    bool contains(uint64_t first, uint64_t count) const {
      return count <= size && first - address <= size - count;
    }
  };

  bool enterRegion(unsigned lane, uint64_t address, uint64_t size);
  bool enterGlobal(unsigned lane, uint64_t address, uint64_t size);
  bool enterShared(unsigned lane, uint64_t address, uint64_t size);
  bool failOutside(Fault fault, unsigned lane, uint64_t address, uint64_t size,
                   std::string_view what);
  std::string describe(uint64_t address, uint64_t size) const;

  bool track(unsigned lane, uint64_t offset, unsigned size,
             const void *newBytes);
  bool isOrdered(const Access &earlier, Access now) const;
  const Access *trackRead(Cell &cell, Access now);
  const Access *trackWrite(Cell &cell, Access now, bool isSameValue);
  void reportConflict(unsigned lane, uint64_t offset, unsigned size,
                      const Cell &cell, const Access &earlier);
  void watchUnwritten(unsigned lane, uint64_t offset, unsigned size);
  void checkProxyFence(unsigned lane, const Access &write);
  void unlock();

  Warp &warp;
  Space space;
  /// What the accesses of all lanes share: everything but the agent.
  Access access;
  Region region;
  ShadowPage *lockedPage = nullptr;

  Row addresses;
  LaneMask globalLanes = 0, sharedLanes = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_MEMORYACCESS_H
