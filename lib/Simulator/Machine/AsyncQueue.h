//===- AsyncQueue.h - Asynchronous work that is still in flight -*- C++ -*-===//
//
// An asynchronous instruction moves its data at once, but marks the cells that
// it reads and writes as pending until a wait retires it. Any conflicting
// access in between is a fault, so no program can tell the difference from work
// that completes as late as the ISA allows.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_ASYNCQUEUE_H
#define ROTA_LIB_SIMULATOR_MACHINE_ASYNCQUEUE_H

#include "Memory/Shadow.h"
#include "Support/Bits.h"
#include "Support/Chip.h"

#include <array>

namespace rota::sim {

/// Bytes within one page that an asynchronous instruction reads or writes.
struct PendingRange {
  ShadowPage *page;
  uint16_t offset, size;
  Access issue;

  bool isWrite() const { return issue.kind == AccessKind::PendingWrite; }
  /// For a write: whether it is yet to be completed.
  bool isPending() const;
  /// Makes it an ordinary access by `agent` at `time`. A write gets `kind`.
  void complete(unsigned agent, uint32_t time, AccessKind kind) const;
};

/// The commit groups of a warp's threads, for one family of instructions.
class AsyncQueue {
public:
  struct Entry {
    PendingRange range;
    unsigned lane;
    uint32_t group;
  };

  void add(unsigned lane, const PendingRange &range) {
    entries.push_back({range, lane, committed[lane]});
  }
  void commit(LaneMask lanes);
  uint32_t countCommitted(unsigned lane) const { return committed[lane]; }

  /// Completes all but the `keep` newest committed groups of each lane.
  void retire(LaneMask lanes, uint64_t keep, uint32_t time,
              AccessKind writeKind, bool onlyReads = false);

  std::vector<Entry> entries;

private:
  std::array<uint32_t, kWarpSize> committed = {};
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_ASYNCQUEUE_H
