//===- Block.cpp - A block's warps, shared memory and barriers ------------===//

#include "Machine/Cluster.h"

using namespace rota;
using namespace rota::sim;

Block::Block(Cluster &cluster, unsigned rank, Dim3 position)
    : cluster(cluster), rank(rank), position(position),
      firstAgent(rank * cluster.launch.getAgentsPerBlock()),
      shared(cluster.launch.getSharedBytes()), shadow(shared.size()) {
  unwritten.start(shared, cluster.launch.memory.filler);
  unsigned threads = cluster.launch.shape.block.getCount();
  for (; liveWarps * kWarpSize < threads; ++liveWarps)
    warps.emplace_back(*this, liveWarps,
                       std::min(threads - liveWarps * kWarpSize, kWarpSize));
  warpgroupBarriers.resize(liveWarps / kWarpsPerWarpgroup + 1);
}

void Block::initializeMBarrier(uint32_t address, int64_t count, uint32_t pc) {
  unsigned agent = firstAgent + warps.size() * kWarpSize +
                   mbarriersMade++ % Launch::kMBarrierAgents;
  mbarriers.erase(address);
  mbarriers.try_emplace(address, cluster, agent, count, pc);
}

void Block::arrive(Barrier &barrier, Warp &warp, unsigned expectedWarps,
                   decltype(Barrier::Waiter::onRelease) onRelease) {
  if (barrier.arrived++ == 0) {
    barrier.expected = expectedWarps;
    barrier.pc = warp.getPc();
  }
  LaneMask lanes = warp.getLiveLanes();
  auto noteFirst = [&] {
    return cluster.launch.makeNote(barrier.pc, "another warp arrived here");
  };
  auto orAll = [&](unsigned count) { return count ? count : warps.size(); };
  if (orAll(barrier.expected) != orAll(expectedWarps))
    return warp.fail(Fault::BarrierDivergence, getFirstLane(lanes),
                     {"expects ", orAll(expectedWarps) * kWarpSize,
                      " threads at a barrier where others expect ",
                      orAll(barrier.expected) * kWarpSize},
                     noteFirst());
  if (expectedWarps == 0 && barrier.pc != warp.getPc() &&
      warp.kernel.code[warp.getPc()].convergence == Convergence::Aligned)
    warp.warn(
        Fault::BarrierDivergence, getFirstLane(lanes),
        {"is at an aligned barrier, but not the one that other warps are at"},
        noteFirst());

  barrier.threads += std::popcount(lanes);
  warp.release(kAllLanes, barrier.clock);
  if (onRelease) {
    barrier.waiters.push_back({&warp, std::move(onRelease)});
    warp.suspend("waits at a barrier");
  }
  releaseIfComplete(barrier);
}

void Block::waitForWarpgroup(Warp &warp) {
  arrive(warpgroupBarriers[warp.index / kWarpsPerWarpgroup], warp,
         kWarpsPerWarpgroup, [](unsigned, unsigned) {});
  if (warp.waitsFor)
    warp.waitsFor = "waits for the rest of its warpgroup";
}

/// Whether control can go forwards from `from` to `to`.
static bool leadsTo(const Kernel &kernel, uint32_t from, uint32_t to) {
  if (to <= from)
    return false;
  std::vector<bool> isReached(to - from + 1);
  isReached[0] = true;
  for (uint32_t pc = from; pc < to; ++pc) {
    if (!isReached[pc - from])
      continue;
    const Instruction &instruction = kernel.code[pc];
    if (instruction.fallsThrough || instruction.guard != kNoReg)
      isReached[pc + 1 - from] = true;
    for (uint32_t target : instruction.targets)
      if (target > pc && target <= to)
        isReached[target - from] = true;
  }
  return isReached.back();
}

/// A thread that has exited holds up no barrier. That suits an early return,
/// but not a thread that went round the barrier and did the work after it.
void Block::checkAbsentThreads(const Barrier &barrier) {
  for (Warp &warp : warps) {
    LaneMask present = getLowMask(cluster.launch.shape.block.getCount() -
                                  warp.index * kWarpSize);
    for (unsigned lane : EachLane{present & ~warp.getLiveLanes()}) {
      uint32_t later = warp.lastAccessPcs[lane];
      if (!cluster.launch.options.isStrict &&
          (!cluster.harmlessExits.emplace(barrier.pc, later).second ||
           !leadsTo(warp.kernel, barrier.pc, later)))
        continue;
      warp.blame(barrier.pc);
      return warp.fail(Fault::BarrierDivergence, lane,
                       {"never reaches this barrier, at which ",
                        barrier.threads, " threads of its block wait"});
    }
  }
}

void Block::releaseIfComplete(Barrier &barrier) {
  if (barrier.arrived == 0 ||
      barrier.arrived < (barrier.expected ? barrier.expected : liveWarps))
    return;
  if (barrier.expected == 0 && exitedThreads > 0) {
    checkAbsentThreads(barrier);
    barrier.clock.join(exited);
  }
  for (Barrier::Waiter &waiter : barrier.waiters) {
    waiter.warp->clock.join(barrier.clock);
    waiter.warp->waitsFor = nullptr;
    waiter.onRelease(barrier.votes, barrier.threads);
  }
  barrier.arrived = barrier.votes = barrier.threads = 0;
  barrier.waiters.clear();
  barrier.clock.clear();
  ++cluster.progress;
}

/// Shared memory goes away with its block.
void Block::checkSharedMemoryIsIdle() {
  for (auto [agent, visit] : visits) {
    if (exited.covers(agent, visit.time))
      continue;
    Warp &visitor = cluster.getWarp(agent);
    visitor.blame(visit.pc);
    return visitor.fail(Fault::ExitedBlock, agent - visitor.firstAgent,
                        {"uses the shared memory of block ",
                         position.formatPosition(),
                         ", which may already have exited"});
  }
  for (Warp &warp : warps) {
    for (const AsyncQueue::Entry &entry : warp.bulkCopies.entries) {
      if (entry.range.isWrite())
        continue;
      warp.blame(entry.range.issue.pc);
      warp.warn(
          Fault::AsyncWriteBeforeWait, entry.lane,
          {"lets its block exit while this copy may still read shared memory"});
      break;
    }
    warp.bulkCopies.commit(kAllLanes);
    warp.bulkCopies.retire(kAllLanes, 0, cluster.time, AccessKind::BulkWrite);
  }
}

void Block::noteExit(Warp &warp, LaneMask lanes) {
  ++cluster.progress;
  exitedThreads += std::popcount(lanes);
  warp.release(lanes, exited);
  if (warp.getLiveLanes())
    return;
  --liveWarps;
  for (Barrier &barrier : barriers)
    releaseIfComplete(barrier);
  cluster.noteExit(warp);
  if (liveWarps == 0)
    checkSharedMemoryIsIdle();
}
