//===- Shadow.h - Who last touched each piece of memory ---------*- C++ -*-===//
//
// Memory is divided into pages, and a page into cells. A cell starts as wide as
// the page's first access, and all are split when a narrower one comes, so that
// vector accesses are cheap and byte accesses are still told apart.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_MEMORY_SHADOW_H
#define ROTA_LIB_SIMULATOR_MEMORY_SHADOW_H

#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace rota::sim {

enum class AccessKind : uint8_t {
  None,
  Read,
  /// Volatile and atomic accesses are strong: they do not race with each other.
  StrongRead,
  /// By a bulk copy or a `wgmma`, from its issue until it is waited for.
  AsyncRead,
  Write,
  StrongWrite,
  /// Unordered writes that all stored the same value.
  RepeatedWrite,
  /// By an asynchronous copy that has not been waited for.
  PendingWrite,
  /// By a bulk copy that has. Unlike the others, it needs no proxy fence.
  BulkWrite,
};

constexpr bool isWrite(AccessKind kind) { return kind >= AccessKind::Write; }
constexpr bool isStrong(AccessKind kind) {
  return kind == AccessKind::StrongRead || kind == AccessKind::StrongWrite;
}

struct Access {
  static constexpr uint32_t kClusterMask = (1 << 24) - 1;
  /// Stands for every instruction from here on.
  static constexpr uint32_t kUnknownPc = (1 << 17) - 1;

  uint32_t cluster : 24;
  AccessKind kind : 8;
  /// By its cluster's clock.
  uint32_t time;
  /// A thread of the cluster, or an mbarrier that completed a copy.
  uint32_t agent : 15;
  uint32_t pc : 17;
};

struct Cell {
  Access write;
  /// If several threads read with no order between them, two of them: of
  /// different warps or clusters where there is a choice.
  Access reads[2];
  uint32_t pendingReads;
};

class ShadowPage {
public:
  static constexpr unsigned kBytes = 512;

  /// The cells that make up exactly these bytes of the page.
  std::span<Cell> getCells(unsigned offset, unsigned size) {
    if ((offset | size) & ((1U << shift) - 1))
      split(std::countr_zero(offset | size | kWidestCell));
    return {&cells[offset >> shift], size >> shift};
  }

  bool wasWritten(unsigned offset) const {
    return cells && cells[offset >> shift].write.kind != AccessKind::None;
  }

  /// Guards the cells and the bytes, where host threads share them.
  void lock() {
    if (isLocked.exchange(true, std::memory_order_acquire))
      lockSlowly();
  }
  void unlock() { isLocked.store(false, std::memory_order_release); }

private:
  static constexpr unsigned kWidestCell = 16;

  void split(unsigned newShift);
  void lockSlowly();

  std::unique_ptr<Cell[]> cells;
  /// Log2 of a cell's width. At first no access fits it.
  uint8_t shift = 31;
  std::atomic<bool> isLocked = false;
};

class Shadow {
public:
  explicit Shadow(uint64_t bytes) : pages(bytes / ShadowPage::kBytes + 1) {}

  ShadowPage &getPage(uint64_t offset) {
    return pages[offset / ShadowPage::kBytes];
  }

private:
  std::vector<ShadowPage> pages;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MEMORY_SHADOW_H
