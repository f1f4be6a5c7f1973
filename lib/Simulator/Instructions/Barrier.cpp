//===- Barrier.cpp - Barriers of warps, blocks and clusters ---------------===//

#include "Instructions/Opcodes.h"
#include "Machine/Cluster.h"

using namespace rota;
using namespace rota::sim;

/// Without `.aligned`, a warp's threads may come from different instructions.
static void takeAlignment(Decoder &decoder) {
  if (decoder.take("aligned") || decoder.getName() == "bar")
    decoder.instruction.convergence = Convergence::Aligned;
  else
    decoder.convergeOn(decoder.constant(kAllLanes));
}

namespace {
/// `bar.sync`, `bar.arrive` and `bar.red`.
struct BlockBarrier {
  enum Mode : uint8_t { Sync, Arrive, Count, All, Any };

  Mode mode = Sync;
  Reg result = kNoReg, id = kNoReg, threads = kNoReg;
  Condition vote;

  void operator()(Warp &warp, LaneMask lanes) const;
};
} // namespace

void BlockBarrier::operator()(Warp &warp, LaneMask lanes) const {
  unsigned first = getFirstLane(lanes);
  uint32_t index = warp[id][first];
  uint32_t expected = threads == kNoReg ? 0 : warp[threads][first];
  if (index >= Block::kBarrierCount)
    return warp.fail(
        Fault::InvalidOperand, first,
        {"uses barrier ", index, "; a block has ", Block::kBarrierCount});
  if (expected % kWarpSize)
    return warp.fail(Fault::InvalidOperand, first,
                     {"expects ", expected,
                      " threads at a barrier, which is not a multiple of 32"});

  Barrier &barrier = warp.block.barriers[index];
  if (mode == Arrive)
    return warp.block.arrive(barrier, warp, expected / kWarpSize, nullptr);
  if (mode == Sync)
    return warp.block.arrive(barrier, warp, expected / kWarpSize,
                             [](unsigned, unsigned) {});
  for (unsigned lane : EachLane{lanes})
    barrier.votes += warp.test(vote, lane);
  warp.block.arrive(barrier, warp, expected / kWarpSize,
                    [this, &warp](unsigned votes, unsigned voters) {
                      warp[result].fill(mode == Count ? votes
                                        : mode == All ? votes == voters
                                                      : votes > 0);
                    });
}

static Action decodeBlockBarrier(Decoder &decoder) {
  decoder.take("cta");
  std::string_view verb = decoder.takeOne({"sync", "arrive", "red"});
  BlockBarrier barrier;
  bool reduces = verb == "red";
  if (reduces) {
    std::string_view op = decoder.takeOne({"popc", "and", "or"});
    decoder.takeType({op == "popc" ? "u32" : "pred"});
    barrier.mode = op == "popc"  ? BlockBarrier::Count
                   : op == "and" ? BlockBarrier::All
                                 : BlockBarrier::Any;
    barrier.result = decoder.result();
  } else if (verb == "arrive") {
    barrier.mode = BlockBarrier::Arrive;
  }
  barrier.id = decoder.input(kB32);
  if (verb == "arrive" || decoder.countOperandsLeft() > (reduces ? 1 : 0))
    barrier.threads = decoder.input(kB32);
  if (reduces)
    barrier.vote = decoder.condition();
  takeAlignment(decoder);
  return barrier;
}

/// Gathering the lanes is all that it does.
static Action decodeWarpBarrier(Decoder &decoder) {
  decoder.convergeOn(decoder.input(kB32));
  return [](Warp &, LaneMask) {};
}

static Action decodeClusterBarrier(Decoder &decoder) {
  decoder.requireTarget(90);
  takeAlignment(decoder);
  if (decoder.takeOne({"arrive", "wait"}) == "wait") {
    decoder.take("acquire");
    return [](Warp &warp, LaneMask) { warp.cluster.wait(warp); };
  }
  bool isRelaxed = decoder.takeAny({"release", "relaxed"}) == "relaxed";
  return [=](Warp &warp, LaneMask) { warp.cluster.arrive(warp, isRelaxed); };
}

Family sim::getBarrierOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"bar", decodeBlockBarrier},
      {"barrier", decodeBlockBarrier},
      {"bar.warp.sync", decodeWarpBarrier},
      {"barrier.cluster", decodeClusterBarrier}};
  return kOpcodes;
}
