//===- LoadStore.cpp - Loads and stores -----------------------------------===//

#include "Instructions/Opcodes.h"
#include "Machine/MemoryAccess.h"

#include <cstring>

using namespace rota;
using namespace rota::sim;

namespace {
/// What `ld` and `st` share.
struct Transfer {
  Type element;
  unsigned count;
  Space space;
  bool isStrong, releases, isGlobalScope, hasPolicy;
  Address address = {};
  std::vector<Reg> registers = {};
  std::optional<uint32_t> usedBytes = {};

  unsigned getSize() const { return element.getBytes() * count; }
};
} // namespace

static constexpr unsigned kMaxTransferBytes = 32;

static Transfer takeTransfer(Decoder &decoder) {
  std::string_view order =
      decoder.takeAny({"weak", "volatile", "relaxed", "acquire", "release"});
  bool isGlobalScope = decoder.takeScope() != "cta";
  decoder.take("mmio");
  decoder.take("nc");
  bool isUncached =
      decoder.takeAny({"ca", "cg", "cs", "lu", "cv", "wb", "wt"}) == "cv";
  Transfer transfer{decoder.takeType(),
                    decoder.takeVectorSize(),
                    decoder.takeSpace(),
                    isUncached || (!order.empty() && order != "weak"),
                    order == "release",
                    isGlobalScope,
                    decoder.takeCacheHints()};
  if (transfer.element.bits == 128) {
    transfer.element = kB64;
    transfer.count *= 2;
  }
  if (transfer.element.bits < 8 || transfer.getSize() > kMaxTransferBytes)
    decoder.failAsUnknown();
  return transfer;
}

/// Reads only the bytes that count into `copy`. The others may lie past the end
/// of a buffer, or be another thread's.
static const char *readUsedBytes(MemoryAccess &memory, unsigned lane,
                                 uint64_t address, const Transfer &transfer,
                                 char *copy) {
  unsigned size = transfer.getSize();
  poison(copy, size);
  for (unsigned i = 0; i < size; ++i) {
    if ((*transfer.usedBytes >> i & 1) == 0)
      continue;
    const char *byte = i == 0 ? memory.touchPart(lane, address, 1, size)
                              : memory.touchRange(lane, address + i, 1);
    if (!byte)
      return nullptr;
    copy[i] = *byte;
  }
  return copy;
}

/// `Word` is signed for a load that extends the sign.
template <typename Word>
static void load(const Transfer &transfer, Warp &warp, LaneMask lanes) {
  if (transfer.isStrong)
    warp.acquirePublished();
  MemoryAccess memory(
      warp, transfer.isStrong ? AccessKind::StrongRead : AccessKind::Read,
      transfer.space);
  unsigned size = sizeof(Word) * transfer.count;
  uint64_t digest = lanes;
  for (unsigned lane : EachLane{lanes}) {
    uint64_t address = warp.getGenericAddress(transfer.address, lane);
    char copy[kMaxTransferBytes];
    const char *bytes =
        transfer.usedBytes
            ? readUsedBytes(memory, lane, address, transfer, copy)
            : memory.touch(lane, address, size);
    if (!bytes)
      return;
    for (Reg reg : transfer.registers) {
      Word word;
      std::memcpy(&word, bytes, sizeof word);
      bytes += sizeof word;
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): `ld.s8` extends the sign.
      warp[reg][lane] = static_cast<uint64_t>(word);
      if (transfer.isStrong)
        digest = mix(digest, address ^ word);
    }
  }
  memory.countRequest(size);
  if (transfer.isStrong)
    warp.notePoll(lanes, digest);
}

template <typename Word>
static void store(const Transfer &transfer, Warp &warp, LaneMask lanes) {
  if (transfer.releases)
    warp.publish(lanes, transfer.isGlobalScope);
  MemoryAccess memory(
      warp, transfer.isStrong ? AccessKind::StrongWrite : AccessKind::Write,
      transfer.space);
  unsigned size = sizeof(Word) * transfer.count;
  for (unsigned lane : EachLane{lanes}) {
    Word words[kMaxTransferBytes / sizeof(Word)];
    for (unsigned i = 0; i < transfer.count; ++i)
      words[i] = warp[transfer.registers[i]][lane];
    char *bytes = memory.touch(
        lane, warp.getGenericAddress(transfer.address, lane), size, words);
    if (!bytes)
      return;
    std::memcpy(bytes, words, size);
  }
  memory.countRequest(size);
}

using Mover = void (*)(const Transfer &, Warp &, LaneMask);

/// `movers` has one entry for each size of element, from one byte up.
static Action finishTransfer(Decoder &decoder, Transfer transfer,
                             const std::array<Mover, 4> &movers) {
  if (transfer.hasPolicy)
    decoder.input(kB64);
  transfer.space = transfer.address.space;
  Mover move = movers[std::countr_zero(transfer.element.getBytes())];
  return [move, transfer = std::move(transfer)](Warp &warp, LaneMask lanes) {
    move(transfer, warp, lanes);
  };
}

static Action decodeLoad(Decoder &decoder) {
  Transfer transfer = takeTransfer(decoder);
  transfer.registers = decoder.results(transfer.count);
  transfer.usedBytes = decoder.statement.usedBytes;
  transfer.address = decoder.address(transfer.space);
  if (transfer.element.isSigned())
    return finishTransfer(
        decoder, transfer,
        {load<int8_t>, load<int16_t>, load<int32_t>, load<uint64_t>});
  return finishTransfer(
      decoder, transfer,
      {load<uint8_t>, load<uint16_t>, load<uint32_t>, load<uint64_t>});
}

static Action decodeStore(Decoder &decoder) {
  Transfer transfer = takeTransfer(decoder);
  transfer.address = decoder.address(transfer.space);
  transfer.registers = decoder.inputs(transfer.element, transfer.count);
  return finishTransfer(
      decoder, transfer,
      {store<uint8_t>, store<uint16_t>, store<uint32_t>, store<uint64_t>});
}

/// What only steers caches has no effect here, whatever its operands are.
static Action decodeCacheControl(Decoder &decoder) {
  decoder.ignoreRest();
  return [](Warp &, LaneMask) {};
}

Family sim::getLoadStoreOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"ld", decodeLoad},
      {"ldu", decodeLoad},
      {"st", decodeStore},
      {"prefetch", decodeCacheControl},
      {"prefetchu", decodeCacheControl},
      {"createpolicy", decodeCacheControl},
      {"applypriority", decodeCacheControl},
      {"discard", decodeCacheControl},
      {"cp.async.bulk.prefetch", decodeCacheControl}};
  return kOpcodes;
}
