//===- MBarrier.cpp - The mbarrier instructions ---------------------------===//

#include "Instructions/MBarrierOperand.h"
#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"

using namespace rota;
using namespace rota::sim;

/// Checks the object's eight bytes like any others, so that a use which is not
/// ordered after the initialization is a race. Returns their block, or null.
static Block *touchObject(Warp &warp, unsigned lane, uint64_t address,
                          Space space, AccessKind kind) {
  MemoryAccess memory(warp, kind, space);
  if (memory.touch(lane, address, sizeof(uint64_t)) && !memory.getBlock())
    warp.fail(Fault::InvalidMBarrier, lane,
              {"uses an mbarrier outside shared memory"});
  return warp.cluster.hasFailed ? nullptr : memory.getBlock();
}

MBarrier *sim::findMBarrier(Warp &warp, unsigned lane, uint64_t address,
                            Space space) {
  Block *block =
      touchObject(warp, lane, address, space, AccessKind::StrongRead);
  if (!block)
    return nullptr;
  auto found = block->mbarriers.find(address & kSharedOffsetMask);
  if (found != block->mbarriers.end())
    return &found->second;
  warp.fail(Fault::InvalidMBarrier, lane,
            {"uses the mbarrier at ", Hex{address & kSharedOffsetMask},
             " of block ", block->position.formatPosition(),
             ", which is not initialized"});
  return nullptr;
}

static MBarrier *findMBarrier(Warp &warp, unsigned lane,
                              const Address &address) {
  return findMBarrier(warp, lane, warp.getGenericAddress(address, lane),
                      address.space);
}

static Space takeCommonModifiers(Decoder &decoder) {
  decoder.getKernel().usesAsyncProxy = true;
  decoder.takeAny({"release", "acquire", "relaxed"});
  decoder.takeAny({"cta", "cluster"});
  decoder.takeType({"b64"});
  return decoder.takeSpace();
}

static bool checkRange(Warp &warp, unsigned lane, const char *what,
                       int64_t value, int64_t least) {
  if (value >= least && value <= MBarrier::kMaxCount)
    return true;
  warp.fail(Fault::InvalidMBarrier, lane,
            {"gives an mbarrier ", what, " of ", value, "; it must be from ",
             least, " to ", MBarrier::kMaxCount});
  return false;
}

static Action decodeInitOrInvalidate(Decoder &decoder) {
  Address address = decoder.address(takeCommonModifiers(decoder));
  Reg count =
      decoder.getName() == "mbarrier.init" ? decoder.input(kB32) : kNoReg;
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint64_t object = warp.getGenericAddress(address, lane);
      Block *block =
          touchObject(warp, lane, object, address.space, AccessKind::Write);
      if (!block)
        return;
      if (count == kNoReg)
        block->mbarriers.erase(object & kSharedOffsetMask);
      else if (uint32_t arrivals = warp[count][lane];
               checkRange(warp, lane, "a count", arrivals, 1))
        block->initializeMBarrier(object & kSharedOffsetMask, arrivals,
                                  warp.getPc());
    }
  };
}

/// The state that an arrival returns: the phase, above the pending count.
static constexpr unsigned kPhaseShift = 32;

static Action decodeArrive(Decoder &decoder) {
  bool drops = decoder.getName() == "mbarrier.arrive_drop";
  bool expectsBytes = decoder.take("expect_tx"),
       mustNotComplete = decoder.take("noComplete");
  Space space = takeCommonModifiers(decoder);
  Reg state = decoder.result();
  Address address = decoder.address(space);
  Reg amount = expectsBytes || decoder.peek() ? decoder.input(kB32)
                                              : decoder.constant(1);
  return [=](Warp &warp, LaneMask lanes) {
    MBarrier *previous = nullptr;
    for (unsigned lane : EachLane{lanes}) {
      MBarrier *barrier = findMBarrier(warp, lane, address);
      if (!barrier)
        return;
      uint32_t given = warp[amount][lane];
      int64_t count = expectsBytes ? 1 : given;
      barrier->pendingBytes += expectsBytes ? given : 0;
      if (!checkRange(warp, lane, "a byte count", barrier->pendingBytes,
                      -MBarrier::kMaxCount))
        return;
      if (count + mustNotComplete > barrier->pending)
        return warp.fail(Fault::InvalidMBarrier, lane,
                         {"is one arrival too many for an mbarrier that ",
                          barrier->describe()});
      // One join of clocks serves all of the lanes that come to one barrier.
      if (std::exchange(previous, barrier) != barrier)
        barrier->arrived.join(warp.clock);
      barrier->arrived.advance(warp.firstAgent + lane, ++warp.cluster.time);
      warp[state][lane] = barrier->phase << kPhaseShift | barrier->pending;
      barrier->expected -= drops ? count : 0;
      barrier->pending -= count;
      barrier->update();
    }
  };
}

static Action decodeChangeBytes(Decoder &decoder) {
  int64_t sign = decoder.getName() == "mbarrier.expect_tx" ? 1 : -1;
  Address address = decoder.address(takeCommonModifiers(decoder));
  Reg bytes = decoder.input(kB32);
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      MBarrier *barrier = findMBarrier(warp, lane, address);
      if (!barrier)
        return;
      barrier->pendingBytes += sign * static_cast<uint32_t>(warp[bytes][lane]);
      if (checkRange(warp, lane, "a byte count", barrier->pendingBytes,
                     -MBarrier::kMaxCount))
        barrier->update();
    }
  };
}

static Action decodeBarrierWait(Decoder &decoder) {
  bool isParity = decoder.take("parity");
  Space space = takeCommonModifiers(decoder);
  Reg result = decoder.result();
  Address address = decoder.address(space);
  Reg phase = decoder.input(isParity ? kB32 : kB64);
  if (decoder.getName() == "mbarrier.try_wait" && decoder.peek())
    decoder.input(kB32); // A hint of how long to sleep.
  return [=](Warp &warp, LaneMask lanes) {
    LaneMask unlucky = 0;
    MBarrier *acquired = nullptr;
    for (unsigned lane : EachLane{lanes}) {
      MBarrier *barrier = findMBarrier(warp, lane, address);
      if (!barrier)
        return;
      uint64_t awaited = warp[phase][lane] >> (isParity ? 0 : kPhaseShift);
      auto isOver = [&] { return (barrier->phase ^ awaited) & 1; };
      if (!isOver())
        barrier->deliver();
      warp[result][lane] = isOver();
      if (!isOver())
        unlucky |= getLaneBit(lane);
      else if (std::exchange(acquired, barrier) != barrier)
        warp.clock.join(barrier->completed);
    }
    if (unlucky)
      warp.pollInVain(unlucky);
  };
}

static Action decodePendingCount(Decoder &decoder) {
  decoder.takeType({"b64"});
  Reg result = decoder.result(), state = decoder.input(kB64);
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes})
      warp[result][lane] = warp[state][lane] & getLowMask(kPhaseShift);
  };
}

/// An arrival that waits for the thread's earlier `cp.async`s.
static Action decodeArriveAfterCopies(Decoder &decoder) {
  bool increments = !decoder.take("noinc");
  Address address = decoder.address(takeCommonModifiers(decoder));
  return [=](Warp &warp, LaneMask lanes) {
    std::vector<AsyncQueue::Entry> &entries = warp.copies.entries;
    std::erase_if(entries, [](const AsyncQueue::Entry &entry) {
      return !entry.range.isPending();
    });
    for (unsigned lane : EachLane{lanes}) {
      MBarrier *barrier = findMBarrier(warp, lane, address);
      if (!barrier)
        return;
      MBarrier::Delivery delivery{{}, AccessKind::Write, 0, 1};
      for (const AsyncQueue::Entry &entry : entries)
        if (entry.lane == lane)
          delivery.ranges.push_back(entry.range);
      barrier->deliveries.push_back(std::move(delivery));
      barrier->pending += increments;
      ++warp.cluster.progress;
    }
  };
}

Family sim::getMBarrierOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"mbarrier.init", decodeInitOrInvalidate},
      {"mbarrier.inval", decodeInitOrInvalidate},
      {"mbarrier.arrive", decodeArrive},
      {"mbarrier.arrive_drop", decodeArrive},
      {"mbarrier.expect_tx", decodeChangeBytes},
      {"mbarrier.complete_tx", decodeChangeBytes},
      {"mbarrier.test_wait", decodeBarrierWait},
      {"mbarrier.try_wait", decodeBarrierWait},
      {"mbarrier.pending_count", decodePendingCount},
      {"cp.async.mbarrier.arrive", decodeArriveAfterCopies}};
  return kOpcodes;
}
