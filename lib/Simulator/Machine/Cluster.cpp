//===- Cluster.cpp - Blocks that run together on one host thread ----------===//

#include "Machine/Cluster.h"

using namespace rota;
using namespace rota::sim;

/// Half of this is a multiple of every short period that a spin can have.
static constexpr unsigned kIdleRoundsBeforeStall = 2 * 840;

Cluster::Cluster(Launch &launch, uint64_t index)
    : launch(launch), index(index) {
  for (unsigned rank = 0; rank < launch.shape.cluster.getCount(); ++rank)
    liveWarps +=
        blocks.emplace_back(*this, rank, launch.shape.locateBlock(index, rank))
            .warps.size();
  for (Block &block : blocks)
    for (Warp &warp : block.warps)
      warp.start();
  counters.blocksSimulated = blocks.size();
}

Clock Cluster::makeClock() const {
  return {static_cast<unsigned>(blocks.size() * launch.getAgentsPerBlock()),
          launch.kernel.usesAsyncProxy};
}

Warp &Cluster::getWarp(unsigned agent) {
  unsigned perBlock = launch.getAgentsPerBlock();
  return blocks[agent / perBlock].warps[agent % perBlock / kWarpSize];
}

std::string Cluster::describeAgent(uint32_t tag, unsigned agent) const {
  const LaunchShape &shape = launch.shape;
  unsigned thread = agent % launch.getAgentsPerBlock();
  std::string block = shape
                          .locateBlock(tag == getTag() ? index : tag,
                                       agent / launch.getAgentsPerBlock())
                          .formatPosition();
  if (thread >= shape.block.getCount())
    return "a copy that signals an mbarrier of block " + block;
  return join({"thread ", shape.block.locate(thread).formatPosition(),
               " of block ", block});
}

uint64_t Cluster::digestState() const {
  uint64_t digest = 0;
  for (const Block &block : blocks)
    for (const Warp &warp : block.warps)
      digest = mix(digest, warp.digestState());
  return digest;
}

Cluster::Outcome Cluster::run() {
  uint64_t halfwayState = 0;
  for (unsigned idleRounds = 0; idleRounds < kIdleRoundsBeforeStall;) {
    uint64_t progressBefore = progress;
    bool isPolling = false;
    isComputing = false;
    for (Block &block : blocks) {
      for (Warp &warp : block.warps) {
        warp.takeTurn();
        isPolling |= warp.pollingPc.has_value();
      }
    }
    if (liveWarps == 0 || launch.hasFailed())
      return Outcome::Finished;

    if (progress != progressBefore || isComputing) {
      idleRounds = 0;
    } else if (isPolling) {
      if (++idleRounds == kIdleRoundsBeforeStall / 2)
        halfwayState = digestState();
    } else {
      reportDeadlock();
      return Outcome::Finished;
    }
  }
  isCounting = digestState() != halfwayState;
  return Outcome::Stalled;
}

void Cluster::reportDeadlock() {
  // A warp that waits for its own lanes is the cause, if there is one. Warps
  // that wait at the same instruction share a note.
  Warp *culprit = nullptr;
  std::map<uint32_t, std::string> places;
  for (Block &block : blocks) {
    for (Warp &warp : block.warps) {
      LaneMask gathering = warp.getGatheringLanes();
      for (unsigned lane : EachLane{warp.getLiveLanes()}) {
        bool isGathering = gathering & getLaneBit(lane);
        uint32_t pc =
            isGathering ? &warp.getInstruction(lane) - launch.kernel.code.data()
                        : warp.pollingPc.value_or(warp.getPc());
        if (!places.contains(pc))
          places[pc] = warp.describeThread(lane) + " waits here";
      }
      auto rank = [](const Warp *w) {
        return !w || !w->getLiveLanes() ? 0
               : w->pollingPc           ? 2
               : w->getGatheringLanes() ? 3
                                        : 1;
      };
      if (rank(&warp) > rank(culprit))
        culprit = &warp;
    }
  }

  Warp &warp = *culprit;
  LaneMask gathering = warp.pollingPc ? 0 : warp.getGatheringLanes();
  unsigned lane = getFirstLane(
      gathering ? gathering : warp.getLiveLanes() & ~warp.getGatheringLanes());
  warp.blame(gathering ? &warp.getInstruction(lane) - launch.kernel.code.data()
                       : warp.pollingPc.value_or(warp.getPc()));
  places.erase(warp.getPc());
  std::string notes;
  for (const auto &[pc, text] : places)
    notes += launch.makeNote(pc, text);
  if (gathering)
    return warp.fail(Fault::BarrierDivergence, lane,
                     {"waits here for threads of its warp that never come"},
                     notes);
  for (const auto &[address, mbarrier] : warp.block.mbarriers)
    notes += launch.makeNote(
        mbarrier.initPc,
        join({"the mbarrier at ", Hex{address}, " ", mbarrier.describe()}));
  warp.fail(Fault::Deadlock, lane,
            {warp.pollingPc ? "loops here" : warp.waitsFor,
             ", and no thread can make progress"},
            notes);
}

void Cluster::releaseIfComplete() {
  if (barrier.arrived == 0 || barrier.arrived < liveWarps)
    return;
  ++barrier.phase;
  ++progress;
  barrier.arrived = 0;
  barrier.completed = barrier.pending;
  for (Warp *warp : std::exchange(barrier.waiters, {})) {
    warp->waitsFor = nullptr;
    warp->clock.join(barrier.completed);
  }
}

void Cluster::arrive(Warp &warp, bool isRelaxed) {
  if (warp.clusterArrivals++ != warp.clusterWaits)
    return warp.fail(Fault::BarrierDivergence,
                     getFirstLane(warp.getLiveLanes()),
                     {"arrives at the cluster's barrier twice without a wait"});
  if (isRelaxed)
    barrier.pending.join(published);
  else
    warp.release(kAllLanes, barrier.pending);
  // Even a relaxed arrival shows that the warp is done with others' memory.
  for (Block &block : blocks)
    for (unsigned lane = 0; lane < kWarpSize && isRelaxed; ++lane)
      block.visits.erase(warp.firstAgent + lane);
  ++barrier.arrived;
  releaseIfComplete();
}

void Cluster::wait(Warp &warp) {
  if (warp.clusterWaits++ < barrier.phase)
    return warp.clock.join(barrier.completed);
  barrier.waiters.push_back(&warp);
  warp.suspend("waits at the cluster's barrier");
}

void Cluster::noteExit(Warp &warp) {
  --liveWarps;
  if (warp.clusterArrivals > barrier.phase)
    --barrier.arrived;
  releaseIfComplete();
}
