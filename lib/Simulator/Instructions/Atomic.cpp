//===- Atomic.cpp - Atomic accesses and fences ----------------------------===//

#include "Instructions/Opcodes.h"
#include "Instructions/Reduction.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
struct Atomic {
  Reduction reduce;
  bool releases, isGlobalScope;
  Address address = {};
  /// `red` has no results, and only `cas` has `compared`.
  std::vector<Reg> results = {}, compared = {}, values = {};

  void operator()(Warp &warp, LaneMask lanes) const;
};
} // namespace

void Atomic::operator()(Warp &warp, LaneMask lanes) const {
  warp.cluster.hasCombined |= getWindow(address.space) != kSharedWindow;
  if (releases)
    warp.publish(lanes, isGlobalScope);
  if (!results.empty())
    warp.acquirePublished();

  MemoryAccess memory(warp, AccessKind::StrongWrite, address.space);
  unsigned size = reduce.type->getBytes(), count = values.size();
  uint64_t mask = getLowMask(8 * size), digest = lanes;
  bool hasChanged = false;
  for (unsigned lane : EachLane{lanes}) {
    uint64_t target = warp.getGenericAddress(address, lane);
    char *bytes = memory.touch(lane, target, size * count);
    if (!bytes)
      return;
    std::array<uint64_t, 8> old = {};
    bool matches = true;
    for (unsigned i = 0; i < count; ++i) {
      std::memcpy(&old[i], bytes + i * size, size);
      matches &= compared.empty() || old[i] == (warp[compared[i]][lane] & mask);
      digest = mix(digest, target ^ old[i]);
    }
    for (unsigned i = 0; i < count && matches; ++i) {
      uint64_t updated = reduce(old[i], warp[values[i]][lane]);
      hasChanged |= updated != old[i];
      std::memcpy(bytes + i * size, &updated, size);
    }
    for (size_t i = 0; i < results.size(); ++i)
      warp[results[i]][lane] = old[i];
  }
  memory.countRequest(size * count);
  if (hasChanged)
    ++warp.cluster.progress;
  else if (!results.empty())
    warp.notePoll(lanes, digest);
}

static Action decodeAtomic(Decoder &decoder) {
  bool compares = decoder.take("cas");
  Reduction::Operator op =
      compares ? Reduction::Exchange : takeReductionOperator(decoder);
  std::string_view order =
      decoder.takeAny({"relaxed", "acquire", "release", "acq_rel"});
  Atomic atomic{{op, &decoder.takeType()},
                order == "release" || order == "acq_rel",
                decoder.takeScope() != "cta"};
  decoder.take("noftz");
  bool hasPolicy = decoder.takeCacheHints();
  unsigned count = decoder.takeVectorSize();
  const Type *&type = atomic.reduce.type;
  if (type->bits == 128) {
    type = &kB64;
    count = 2;
  }
  if (type->bits < 16 || type->getBytes() * count > 16)
    return decoder.failAsUnknown();

  if (decoder.getName() == "atom")
    atomic.results = decoder.results(count);
  atomic.address = decoder.address(decoder.takeSpace());
  if (compares)
    atomic.compared = decoder.inputs(*type, count);
  atomic.values = decoder.inputs(*type, count);
  if (hasPolicy)
    decoder.input(kB64);
  return atomic;
}

static void fenceMBarriers(Block &block) {
  for (auto &[address, mbarrier] : block.mbarriers)
    mbarrier.isFenced = true;
}

static Action decodeFence(Decoder &decoder) {
  bool isForMBarriers = decoder.take("mbarrier_init");
  decoder.takeAny({"sc", "acq_rel", "acquire", "release"});
  decoder.takeAny(
      {"sync_restrict::shared::cta", "sync_restrict::shared::cluster"});
  std::string_view scope =
      decoder.takeOne({"cta", "cluster", "gpu", "gl", "sys"});
  bool isGlobal = scope != "cta" && scope != "cluster";
  return [=](Warp &warp, LaneMask lanes) {
    warp.publish(lanes, isGlobal);
    if (isForMBarriers)
      fenceMBarriers(warp.block);
  };
}

static Action decodeProxyFence(Decoder &decoder) {
  decoder.requireTarget(90);
  bool coversShared = decoder.takeSpace() != Space::Global;
  return [=](Warp &warp, LaneMask lanes) {
    warp.clock.fenceProxy();
    uint32_t time = ++warp.cluster.time;
    for (unsigned lane : EachLane{lanes})
      warp.clock.fenceProxy(warp.firstAgent + lane, time);
    if (coversShared)
      fenceMBarriers(warp.block);
  };
}

/// The simulator keeps no second copy of aliased memory or of tensor maps.
static Action decodeOtherProxyFence(Decoder &decoder) {
  decoder.ignoreRest();
  return [](Warp &warp, LaneMask lanes) { warp.publish(lanes, true); };
}

Family sim::getAtomicOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"atom", decodeAtomic},
      {"red", decodeAtomic},
      {"fence", decodeFence},
      {"membar", decodeFence},
      {"fence.proxy.async", decodeProxyFence},
      {"fence.proxy.alias", decodeOtherProxyFence},
      {"fence.proxy.tensormap::generic", decodeOtherProxyFence}};
  return kOpcodes;
}
