//===- AsyncCopy.cpp - cp.async, and the groups of copies -----------------===//

#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
struct AsyncCopy {
  Address to, from;
  unsigned size;
  /// How much to read before zeros take over: a count, or none if `skips`.
  Reg sourceSize = kNoReg;
  std::optional<Condition> skips = std::nullopt;

  void operator()(Warp &warp, LaneMask lanes) const;
};
} // namespace

void AsyncCopy::operator()(Warp &warp, LaneMask lanes) const {
  std::array<std::array<char, 16>, kWarpSize> data = {};
  MemoryAccess reader(warp, AccessKind::Read, Space::Global);
  for (unsigned lane : EachLane{lanes}) {
    uint32_t count =
        skips && warp.test(*skips, lane) ? 0 : warp[sourceSize][lane];
    if (count > size)
      return warp.fail(Fault::InvalidOperand, lane,
                       {"reads ", count, " bytes for a copy of ", size});
    if (count == 0)
      continue;
    const char *bytes =
        reader.touchPart(lane, warp.getGenericAddress(from, lane), count, size);
    if (!bytes)
      return;
    std::memcpy(data[lane].data(), bytes, count);
  }
  reader.countRequest(size);

  std::vector<PendingRange> ranges;
  MemoryAccess writer(warp, AccessKind::PendingWrite, Space::Shared);
  writer.pending = &ranges;
  for (unsigned lane : EachLane{lanes}) {
    char *bytes = writer.touch(lane, warp.getGenericAddress(to, lane), size);
    if (!bytes)
      return;
    std::memcpy(bytes, data[lane].data(), size);
    warp.copies.add(lane, ranges.back());
  }
  writer.countRequest(size);
}

static Action decodeCopy(Decoder &decoder) {
  bool bypassesL1 = decoder.takeOne({"ca", "cg"}) == "cg";
  decoder.takeOne({"shared", "shared::cta"});
  decoder.takeOne({"global"});
  bool hasPolicy = decoder.takeCacheHints();
  AsyncCopy copy{decoder.address(Space::Shared), decoder.address(Space::Global),
                 static_cast<unsigned>(decoder.immediate())};
  if (copy.size != 16 && (bypassesL1 || (copy.size != 4 && copy.size != 8)))
    return decoder.fail(
        {"'", decoder.statement.opcode, "' cannot copy ", copy.size, " bytes"});
  if (decoder.countOperandsLeft() > (hasPolicy ? 1 : 0)) {
    if (decoder.isPredicate(*decoder.peek()))
      copy.skips = decoder.condition();
    else
      copy.sourceSize = decoder.input(kB32);
  }
  if (copy.sourceSize == kNoReg)
    copy.sourceSize = decoder.constant(copy.size);
  if (hasPolicy)
    decoder.input(kB64);
  return copy;
}

template <AsyncQueue Warp::*Queue>
static Action decodeCommit(Decoder &) {
  return [](Warp &warp, LaneMask lanes) { (warp.*Queue).commit(lanes); };
}

static Action decodeWait(Decoder &decoder) {
  bool waitsForAll = decoder.getName() == "cp.async.wait_all";
  uint64_t keep = waitsForAll ? 0 : decoder.immediate();
  return [=](Warp &warp, LaneMask lanes) {
    if (waitsForAll)
      warp.copies.commit(lanes);
    warp.copies.retire(lanes, keep, warp.cluster.time, AccessKind::Write);
  };
}

static Action decodeBulkWait(Decoder &decoder) {
  bool onlyReads = decoder.take("read");
  uint64_t keep = decoder.immediate();
  return [=](Warp &warp, LaneMask lanes) {
    warp.bulkCopies.retire(lanes, keep, warp.cluster.time,
                           AccessKind::BulkWrite, onlyReads);
  };
}

Family sim::getAsyncCopyOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"cp.async", decodeCopy},
      {"cp.async.commit_group", decodeCommit<&Warp::copies>},
      {"cp.async.wait_group", decodeWait},
      {"cp.async.wait_all", decodeWait},
      {"cp.async.bulk.commit_group", decodeCommit<&Warp::bulkCopies>},
      {"cp.async.bulk.wait_group", decodeBulkWait}};
  return kOpcodes;
}
