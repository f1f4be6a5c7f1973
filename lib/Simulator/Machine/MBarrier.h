//===- MBarrier.h - A barrier object in shared memory -----------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_MACHINE_MBARRIER_H
#define ROTA_LIB_SIMULATOR_MACHINE_MBARRIER_H

#include "Machine/AsyncQueue.h"
#include "Machine/Clock.h"

#include <deque>

namespace rota::sim {

class Cluster;

class MBarrier {
public:
  /// Counts and byte totals stay within this, on either side of zero.
  static constexpr int64_t kMaxCount = (1 << 20) - 1;

  /// Copies that will signal the barrier when they complete.
  struct Delivery {
    std::vector<PendingRange> ranges;
    AccessKind writeKind;
    int64_t bytes = 0, arrivals = 0;
  };

  MBarrier(Cluster &cluster, unsigned agent, int64_t count, uint32_t initPc)
      : initPc(initPc), expected(count), pending(count), cluster(cluster),
        agent(agent) {}

  /// Ends the phase, if nothing more is awaited.
  void update();
  /// Completes copies for a thread that waits for the current phase, but only
  /// if no thread has yet to arrive, and only until the phase ends.
  void deliver();
  /// What the phase still lacks.
  std::string describe() const;

  const uint32_t initPc;
  /// Whether a fence has shown its initialization to bulk copies.
  bool isFenced = false;
  uint64_t phase = 0;
  int64_t expected, pending;
  int64_t pendingBytes = 0;
  std::deque<Delivery> deliveries;
  /// What the arrivals so far have released, and those of finished phases.
  Clock arrived, completed;

private:
  Cluster &cluster;
  /// Copies count as its accesses, so that only its waiters know of them.
  unsigned agent;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_MACHINE_MBARRIER_H
