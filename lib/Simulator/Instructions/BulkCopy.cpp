//===- BulkCopy.cpp - Bulk and tensor copies (TMA), and st.async ----------===//
//
// A copy becomes a list of segments. One into shared memory is completed by an
// mbarrier, and one into global memory by its thread's bulk group.
//
//===----------------------------------------------------------------------===//

#include "Instructions/MBarrierOperand.h"
#include "Instructions/Opcodes.h"
#include "Instructions/Reduction.h"
#include "Instructions/TensorBox.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
/// One thread's copy, with its operands read.
struct Plan {
  std::vector<Segment> segments;
  const Type *element = nullptr;
  bool fillsWithNaN = false;
};

struct BulkCopy {
  Space toSpace, fromSpace;
  /// `shared` is a store's source, or else the destination. For a tensor,
  /// `other` is the address of the map.
  Address shared = {}, other = {}, mbarrier = {};
  std::vector<Reg> coordinates = {};
  Reg size = kNoReg, blockMask = kNoReg;
  std::optional<Reduction::Operator> reduction = std::nullopt;
  const Type *element = nullptr;

  bool isStore() const { return toSpace == Space::Global; }
  void operator()(Warp &warp, LaneMask lanes) const;
  std::optional<Plan> planLinear(Warp &warp, unsigned lane) const;
  std::optional<Plan> planTensor(Warp &warp, unsigned lane) const;
  void move(Warp &warp, unsigned lane, const Plan &plan, unsigned slot,
            std::vector<PendingRange> &ranges) const;
  void load(Warp &warp, unsigned lane, const Plan &plan, unsigned slot) const;
};
} // namespace

static bool checkAligned(Warp &warp, unsigned lane, const char *what,
                         uint64_t value, unsigned alignment) {
  if (value % alignment)
    warp.fail(Fault::MisalignedAddress, lane,
              {"starts a bulk copy whose ", what, ", ", Hex{value},
               ", is not a multiple of ", alignment});
  return value % alignment == 0;
}

std::optional<Plan> BulkCopy::planLinear(Warp &warp, unsigned lane) const {
  Segment whole{warp.getGenericAddress(shared, lane),
                warp.getGenericAddress(other, lane),
                static_cast<uint32_t>(warp[size][lane])};
  if (!checkAligned(warp, lane, "shared address",
                    whole.shared & kSharedOffsetMask, 16) ||
      !checkAligned(warp, lane, "address", whole.other, 16) ||
      !checkAligned(warp, lane, "size", whole.size, 16))
    return std::nullopt;
  if (whole.other == 0) {
    warp.fail(Fault::GlobalOutOfBounds, lane,
              {"starts a bulk copy with a null address"});
    return std::nullopt;
  }
  return Plan{{whole}, element};
}

std::optional<Plan> BulkCopy::planTensor(Warp &warp, unsigned lane) const {
  uint64_t mapAddress = warp.getGenericAddress(other, lane);
  if (!checkAligned(warp, lane, "tensor map's address", mapAddress,
                    TensorMap::kAlignment))
    return std::nullopt;
  const char *bytes = MemoryAccess(warp, AccessKind::Read, Space::Generic)
                          .touchRange(lane, mapAddress, TensorMap::kBytes);
  if (!bytes)
    return std::nullopt;
  TensorMap map;
  std::memcpy(&map, bytes, sizeof map);

  std::string violation = map.findViolation();
  if (violation.empty() && map.rank != coordinates.size())
    violation = join({"its rank is ", map.rank, ", not ", coordinates.size()});
  else if (violation.empty() && map.interleave)
    violation = "the simulator has no interleaved layouts";
  else if (violation.empty() && getBoxBytes(map) > warp.block.shared.size())
    violation = join({"its box of ", getBoxBytes(map),
                      " bytes is larger than the block's shared memory"});
  if (!violation.empty()) {
    warp.fail(Fault::InvalidOperand, lane,
              {"uses an invalid tensor map: ", violation});
    return std::nullopt;
  }

  std::vector<int32_t> origin;
  origin.reserve(coordinates.size());
  for (Reg coordinate : coordinates)
    origin.push_back(static_cast<int32_t>(warp[coordinate][lane]));
  if (isStore() && std::ranges::min(origin) < 0) {
    warp.fail(Fault::InvalidOperand, lane,
              {"stores a box at a negative coordinate"});
    return std::nullopt;
  }
  uint64_t start = warp.getGenericAddress(shared, lane);
  if (!checkAligned(warp, lane, "shared address", start & kSharedOffsetMask,
                    128) ||
      !checkAligned(warp, lane, "offset in the tensor's row",
                    origin[0] * map.getElementType()->getBytes(), 16))
    return std::nullopt;
  return Plan{cutBox(map, origin, start), map.getElementType(),
              map.fillsWithNaN != 0};
}

/// Moves a shared address to the block `slot - 1`, unless `slot` is 0.
static uint64_t retarget(uint64_t address, unsigned slot) {
  return slot ? kSharedWindow + (address & kSharedOffsetMask) +
                    (slot << kSharedRankShift)
              : address;
}

template <typename Update>
static void updateElements(const Type &type, char *to, const char *from,
                           size_t size, Update update) {
  for (size_t offset = 0; offset < size; offset += type.getBytes()) {
    uint64_t old = 0, value = 0;
    std::memcpy(&old, to + offset, type.getBytes());
    std::memcpy(&value, from + offset, type.getBytes());
    value = update(old, value);
    std::memcpy(to + offset, &value, type.getBytes());
  }
}

void BulkCopy::move(Warp &warp, unsigned lane, const Plan &plan, unsigned slot,
                    std::vector<PendingRange> &ranges) const {
  // Reductions from several blocks may overlap, so each is atomic at once.
  bool readsShared = fromSpace != Space::Global;
  MemoryAccess reader(
      warp, readsShared ? AccessKind::AsyncRead : AccessKind::Read, fromSpace);
  MemoryAccess writer(
      warp, reduction ? AccessKind::StrongWrite : AccessKind::PendingWrite,
      toSpace);
  reader.isAsyncProxy = writer.isAsyncProxy = true;
  reader.pending = readsShared ? &ranges : nullptr;
  writer.pending = reduction ? nullptr : &ranges;

  for (const Segment &segment : plan.segments) {
    if (isStore() && segment.other == 0)
      continue;
    uint64_t from = isStore() ? segment.shared : segment.other;
    uint64_t to = isStore() ? segment.other : retarget(segment.shared, slot);
    for (uint32_t done = 0, count = 0; done < segment.size; done += count) {
      // The writer's lock covers one page at a time.
      count = std::min<uint32_t>(segment.size - done, 16);
      const char *source =
          from ? reader.touchRange(lane, from + done, count) : nullptr;
      char *target = writer.touchRange(lane, to + done, count);
      if (warp.cluster.hasFailed)
        return;
      if (!source && plan.fillsWithNaN)
        poison(target, count);
      else if (!source)
        std::memset(target, 0, count);
      else if (reduction)
        updateElements(*plan.element, target, source, count,
                       Reduction{*reduction, plan.element});
      else if (!isStore() && plan.element && plan.element->format == &kTF32)
        updateElements(*plan.element, target, source, count,
                       [](uint64_t, uint64_t value) {
                         return encodeFloat(kTF32, decodeFloat(kF32, value));
                       });
      else
        std::memcpy(target, source, count);
    }
    warp.cluster.counters.bulkCopyBytes += segment.size;
  }
}

/// The mbarrier that signals a write to `target`, which must be in its block.
static MBarrier *findSignal(Warp &warp, unsigned lane, uint64_t address,
                            uint64_t target) {
  auto getRank = [&](uint64_t shared) {
    uint32_t slot = static_cast<uint32_t>(shared) >> kSharedRankShift;
    return slot ? slot - 1 : warp.block.rank;
  };
  MBarrier *barrier = findMBarrier(warp, lane, address, Space::ClusterShared);
  if (!barrier || getRank(address) == getRank(target))
    return barrier;
  warp.fail(Fault::InvalidMBarrier, lane,
            {"signals an mbarrier in another block than the one it writes to"});
  return nullptr;
}

void BulkCopy::load(Warp &warp, unsigned lane, const Plan &plan,
                    unsigned slot) const {
  MBarrier *barrier = findSignal(
      warp, lane, retarget(warp.getGenericAddress(mbarrier, lane), slot),
      retarget(plan.segments[0].shared, slot));
  if (!barrier)
    return;
  if (!barrier->isFenced)
    warp.warn(Fault::MissingInitFence, lane,
              {"gives a bulk copy an mbarrier with no fence.mbarrier_init or "
               "fence.proxy.async after its initialization"},
              warp.launch.makeNote(barrier->initPc, "initialized here"));
  MBarrier::Delivery delivery{{}, AccessKind::BulkWrite};
  move(warp, lane, plan, slot, delivery.ranges);
  for (const Segment &segment : plan.segments)
    delivery.bytes += segment.size;
  barrier->deliveries.push_back(std::move(delivery));
}

void BulkCopy::operator()(Warp &warp, LaneMask lanes) const {
  ++warp.cluster.progress;
  warp.cluster.hasCombined |= reduction && isStore();
  for (unsigned lane : EachLane{lanes}) {
    std::optional<Plan> plan =
        coordinates.empty() ? planLinear(warp, lane) : planTensor(warp, lane);
    if (!plan)
      return;
    if (isStore()) {
      std::vector<PendingRange> ranges;
      move(warp, lane, *plan, 0, ranges);
      for (const PendingRange &range : ranges)
        warp.bulkCopies.add(lane, range);
    } else if (blockMask == kNoReg) {
      load(warp, lane, *plan, 0);
    } else {
      for (unsigned rank :
           EachLane{static_cast<uint16_t>(warp[blockMask][lane])})
        load(warp, lane, *plan, rank + 1);
    }
  }
}

/// Decodes `[map, {x, y}]`.
static void decodeTensorOperand(Decoder &decoder, BulkCopy &copy,
                                unsigned rank) {
  const Operand &operand = decoder.next();
  if (operand.kind != Operand::Brackets || operand.elements.size() != 2) {
    decoder.fail(
        {"'", decoder.statement.opcode, "' takes [map, {coordinates}] here"});
    return;
  }
  copy.other = decoder.toAddress(operand.elements[0], Space::Generic);
  copy.coordinates = decoder.toInputs(operand.elements[1], kB32, rank);
}

static Action decodeBulkCopy(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.getKernel().usesAsyncProxy = true;
  bool isTensor = decoder.take("tensor");
  unsigned rank =
      isTensor ? decoder.takeOne({"1d", "2d", "3d", "4d", "5d"})[0] - '0' : 0;
  decoder.take("tile");
  decoder.take("cta_group::1");
  BulkCopy copy{decoder.takeSpace(), decoder.takeSpace()};
  decoder.takeOne(
      {copy.isStore() ? "bulk_group" : "mbarrier::complete_tx::bytes"});
  if ((copy.fromSpace != Space::Shared &&
       (copy.isStore() || copy.fromSpace != Space::Global)) ||
      (!copy.isStore() && getWindow(copy.toSpace) != kSharedWindow))
    return decoder.failAsUnknown();
  if (decoder.getName() == "cp.reduce.async.bulk") {
    copy.reduction = takeReductionOperator(decoder);
    decoder.take("noftz");
    copy.element = isTensor ? nullptr : &decoder.takeType();
  }

  if (!copy.isStore())
    copy.shared = decoder.address(copy.toSpace);
  if (isTensor)
    decodeTensorOperand(decoder, copy, rank);
  else
    copy.other =
        decoder.address(copy.isStore() ? copy.toSpace : copy.fromSpace);
  if (copy.isStore())
    copy.shared = decoder.address(copy.fromSpace);
  if (!isTensor)
    copy.size = decoder.input(kB32);
  if (!copy.isStore())
    copy.mbarrier = decoder.address(Space::ClusterShared);
  if (decoder.take("multicast::cluster"))
    copy.blockMask = decoder.input(kB16);
  if (decoder.takeCacheHints())
    decoder.input(kB64);
  return copy;
}

/// `st.async` and `red.async`: registers go to another block, with a signal.
static Action decodeRemoteStore(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.getKernel().usesAsyncProxy = true;
  bool reduces = decoder.getName() == "red.async";
  decoder.takeAny({"weak", "relaxed"});
  decoder.take("cluster");
  decoder.takeOne({"mbarrier::complete_tx::bytes"});
  Reduction update{reduces ? takeReductionOperator(decoder)
                           : Reduction::Exchange,
                   &decoder.takeType({"b32", "b64", "u32", "u64", "s32", "s64",
                                      "f32", "f64"})};
  Space space = decoder.takeSpace();
  Address address = decoder.address(space);
  std::vector<Reg> values =
      decoder.inputs(*update.type, decoder.takeVectorSize());
  Address mbarrier = decoder.address(space);
  return [=](Warp &warp, LaneMask lanes) {
    unsigned size = update.type->getBytes();
    for (unsigned lane : EachLane{lanes}) {
      uint64_t target = warp.getGenericAddress(address, lane);
      MBarrier *barrier = findSignal(
          warp, lane, warp.getGenericAddress(mbarrier, lane), target);
      MBarrier::Delivery delivery{
          {}, AccessKind::Write, static_cast<int64_t>(size * values.size())};
      MemoryAccess memory(
          warp, reduces ? AccessKind::StrongWrite : AccessKind::PendingWrite,
          space);
      memory.pending = reduces ? nullptr : &delivery.ranges;
      char *bytes =
          barrier ? memory.touch(lane, target, delivery.bytes) : nullptr;
      if (!bytes)
        return;
      for (size_t i = 0; i < values.size(); ++i)
        updateElements(*update.type, bytes + i * size,
                       reinterpret_cast<const char *>(&warp[values[i]][lane]),
                       size, update);
      // The signal releases what this thread did before.
      warp.release(getLaneBit(lane), barrier->arrived);
      barrier->deliveries.push_back(std::move(delivery));
      ++warp.cluster.progress;
    }
  };
}

Family sim::getBulkCopyOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"cp.async.bulk", decodeBulkCopy},
      {"cp.reduce.async.bulk", decodeBulkCopy},
      {"st.async", decodeRemoteStore},
      {"red.async", decodeRemoteStore}};
  return kOpcodes;
}
