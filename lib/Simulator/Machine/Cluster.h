//===- Cluster.h - Blocks that run together on one host thread --*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_CLUSTER_H
#define ROTA_LIB_SIMULATOR_MACHINE_CLUSTER_H

#include "Machine/Block.h"
#include "Machine/Launch.h"

#include <set>

namespace rota::sim {

/// A launch without clusters has clusters of one block.
class Cluster {
public:
  enum class Outcome : uint8_t {
    /// It has ended, or the launch has failed.
    Finished,
    /// It can go on only if another cluster writes what it polls.
    Stalled,
  };

  Cluster(Launch &launch, uint64_t index);

  /// Gives the warps turns for as long as that achieves anything.
  Outcome run();
  /// Reports why a stalled cluster cannot go on.
  void reportDeadlock();

  /// `barrier.cluster`. A relaxed arrival releases only what fences published.
  void arrive(Warp &warp, bool isRelaxed);
  void wait(Warp &warp);
  void noteExit(Warp &warp);

  Clock makeClock() const;
  /// What an `Access` calls this cluster.
  uint32_t getTag() const { return index & Access::kClusterMask; }
  Warp &getWarp(unsigned agent);
  std::string describeAgent(uint32_t tag, unsigned agent) const;

  Launch &launch;
  const uint64_t index;
  std::deque<Block> blocks;

  uint32_t time = 0;
  /// What `%clock` reads.
  uint64_t ticks = 0;
  /// What fences have released to threads that then read a flag.
  Clock published;
  uint64_t publishedVersion = 0;
  /// Whether any thread has read a flag, and so may know of other clusters.
  bool hasAcquired = false;

  /// Counts the changes that a waiting thread could notice.
  uint64_t progress = 0;
  /// Set by a warp that used up its turn without waiting for anything.
  bool isComputing = false;
  /// Whether it used an atomic, so that its results may depend on other blocks.
  bool hasCombined = false;
  /// After a stall: whether registers still changed, as a loop's counter would.
  bool isCounting = false;
  bool hasFailed = false;

  RotaSimCounters counters = {};
  /// What matrix instructions cost beyond their one step.
  uint64_t extraSteps = 0;
  std::set<std::pair<Fault, uint32_t>> warned;
  /// Pairs of a barrier and the last access of a thread that exited before it.
  std::set<std::pair<uint32_t, uint32_t>> harmlessExits;

private:
  void releaseIfComplete();
  uint64_t digestState() const;

  unsigned liveWarps = 0;
  struct {
    uint64_t phase = 0;
    unsigned arrived = 0;
    Clock pending, completed;
    std::vector<Warp *> waiters;
  } barrier;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_CLUSTER_H
