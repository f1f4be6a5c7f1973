//===- Block.h - A block's warps, shared memory and barriers ----*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_BLOCK_H
#define ROTA_LIB_SIMULATOR_MACHINE_BLOCK_H

#include "Machine/MBarrier.h"
#include "Machine/Warp.h"
#include "Memory/UnwrittenBytes.h"

namespace rota::sim {

/// A place where warps wait for each other.
struct Barrier {
  struct Waiter {
    Warp *warp;
    /// Runs on release, with how many threads voted true, and how many came.
    std::function<void(unsigned votes, unsigned threads)> onRelease;
  };

  /// In warps; 0 means every warp of the block that has not exited.
  unsigned expected = 0;
  unsigned arrived = 0;
  unsigned votes = 0, threads = 0;
  /// Where the first warp arrived.
  uint32_t pc = 0;
  std::vector<Waiter> waiters;
  Clock clock;
};

class Block {
public:
  static constexpr unsigned kBarrierCount = 16;
  static constexpr unsigned kWarpsPerWarpgroup = 4;

  Block(Cluster &cluster, unsigned rank, Dim3 position);

  /// Counts `warp` in, and releases the waiters if it was the last. With an
  /// `onRelease`, the warp is one of them.
  void arrive(Barrier &barrier, Warp &warp, unsigned expectedWarps,
              decltype(Barrier::Waiter::onRelease) onRelease);
  /// Holds `warp` until the other three of its warpgroup have come too.
  void waitForWarpgroup(Warp &warp);
  void noteExit(Warp &warp, LaneMask lanes);
  bool hasExited() const { return liveWarps == 0; }

  /// Makes an mbarrier at this shared address, in place of any other.
  void initializeMBarrier(uint32_t address, int64_t count, uint32_t pc);

  Cluster &cluster;
  const unsigned rank;
  const Dim3 position;
  const unsigned firstAgent;
  std::deque<Warp> warps;

  /// Its first byte has the shared address `kReservedSharedBytes`.
  std::vector<char> shared;
  Shadow shadow;
  UnwrittenBytes unwritten;
  std::array<Barrier, kBarrierCount> barriers;
  std::vector<Barrier> warpgroupBarriers;
  std::map<uint32_t, MBarrier> mbarriers;
  /// The latest access by each agent of another block.
  std::map<unsigned, Access> visits;

private:
  void releaseIfComplete(Barrier &barrier);
  void checkAbsentThreads(const Barrier &barrier);
  void checkSharedMemoryIsIdle();

  unsigned liveWarps = 0, exitedThreads = 0;
  /// What its exited threads did and knew.
  Clock exited;
  unsigned mbarriersMade = 0;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_BLOCK_H
