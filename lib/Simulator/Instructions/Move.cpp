//===- Move.cpp - Moves, and conversions of addresses ---------------------===//

#include "Instructions/Lanewise.h"
#include "Machine/Cluster.h"
#include "Memory/AddressMap.h"
#include "Program/SpecialRegisters.h"

using namespace rota;
using namespace rota::sim;

/// How many registers stand for an operand of `mov`. A .b128 is two.
static unsigned countParts(const Operand *operand, const Type &type) {
  if (operand && operand->kind == Operand::Vector)
    return operand->elements.size();
  return type.bits == 128 ? 2 : 1;
}

/// Packs, unpacks or copies up to 128 bits, in equal parts on each side.
static Action decodeRegroup(Decoder &decoder, const Type &type,
                            unsigned vectorSize) {
  unsigned bits = type.getTotalBits() * vectorSize;
  auto countNext = [&] {
    return vectorSize > 1 ? vectorSize : countParts(decoder.peek(), type);
  };
  std::vector<Reg> results = decoder.results(countNext());
  unsigned count = countNext();
  Type part = vectorSize > 1 ? type : Type{"b", Type::Bits, bits / count};
  std::vector<Reg> inputs = decoder.inputs(part, count);
  if (bits > 128 || bits % count || bits % results.size() ||
      bits / std::min<size_t>(count, results.size()) > 64)
    return decoder.failAsUnknown();
  unsigned inputBits = bits / count, resultBits = bits / results.size();
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      unsigned __int128 whole = 0;
      for (size_t i = inputs.size(); i-- > 0;)
        whole = whole << inputBits |
                (warp[inputs[i]][lane] & getLowMask(inputBits));
      for (Reg result : results) {
        warp[result][lane] = static_cast<uint64_t>(whole);
        whole >>= resultBits;
      }
    }
  };
}

static Action addOffset(Reg result, const Address &value, uint64_t offset) {
  return mapLanes(
      [=](uint64_t a) { return ((a + value.offset) & value.mask) + offset; },
      result, value.base);
}

static Action decodeMove(Decoder &decoder) {
  decoder.instruction.registerUse = RegisterUse::Copy;
  unsigned vectorSize = decoder.takeVectorSize();
  const Type &type = decoder.takeType();
  const std::vector<Operand> &operands = decoder.statement.operands;
  if (vectorSize > 1 ||
      std::ranges::any_of(operands, [&](const Operand &operand) {
        return operand.kind == Operand::Vector || type.bits == 128;
      }))
    return decodeRegroup(decoder, type, vectorSize);

  Reg result = decoder.result();
  if (decoder.peek() && isClockRegister(decoder.peek()->name)) {
    decoder.next();
    // It only ever moves forwards. It is no measure of a GPU's time.
    return [=](Warp &warp, LaneMask lanes) {
      warp.cluster.ticks += 1024;
      for (unsigned lane : EachLane{lanes})
        warp[result][lane] = warp.cluster.ticks;
    };
  }
  if (type.kind == Type::Predicate) {
    Condition source = decoder.condition();
    return mapLanes([=](uint64_t a) { return a ^ source.isNegated; }, result,
                    source.reg);
  }
  return addOffset(result, decoder.value(type), 0);
}

static Action decodeConvertAddress(Decoder &decoder) {
  bool isFromGeneric = decoder.take("to");
  Space space = decoder.takeSpace();
  const Type &type = decoder.takeType({"u64", "u32"});
  if (space == Space::Generic)
    return decoder.failAsUnknown();
  Reg result = decoder.result();
  Address value = decoder.value(type);
  if (getWindow(space) == kSharedWindow && !isFromGeneric)
    value.mask = UINT32_MAX;
  return addOffset(result, value,
                   isFromGeneric ? -getWindow(space) : getWindow(space));
}

static Action decodeIsSpace(Decoder &decoder) {
  Space space = decoder.takeSpace();
  Reg result = decoder.result(), pointer = decoder.input(kB32);
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint64_t address = warp[pointer][lane], window = address & kWindowMask;
      const Allocation *allocation = warp.launch.memory.findNearest(address);
      uint32_t slot = static_cast<uint32_t>(address) >> kSharedRankShift;
      Space found = allocation && allocation->isConstant ? Space::Constant
                                                         : Space::Global;
      if (window == kSharedWindow)
        found = space != Space::ClusterShared &&
                        (slot == 0 || slot == warp.block.rank + 1)
                    ? Space::Shared
                    : Space::ClusterShared;
      else if (window == kLocalWindow)
        found = Space::Local;
      else if (window == kParameterWindow && space == Space::Parameter)
        found = Space::Parameter;
      warp[result][lane] = found == space;
    }
  };
}

static Action decodeMapToBlock(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.take("shared::cluster");
  const Type &type = decoder.takeType({"u64", "u32"});
  Reg result = decoder.result();
  Address value = decoder.value(type);
  Reg rank = decoder.input(kB32);
  return mapLanes(
      [=](uint64_t base, uint32_t target) {
        // A rank that is out of range faults only if the address is used.
        uint64_t slot = std::min(target, kMaxClusterSize) + 1;
        return ((base + value.offset) & value.mask &
                (kWindowMask | kSharedOffsetMask)) |
               slot << kSharedRankShift;
      },
      result, value.base, rank);
}

static Action decodeGetRank(Decoder &decoder) {
  decoder.requireTarget(90);
  decoder.take("shared::cluster");
  const Type &type = decoder.takeType({"u64", "u32"});
  Reg result = decoder.result();
  Address value = decoder.value(type);
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint32_t slot =
          static_cast<uint32_t>(warp[value.base][lane] + value.offset) >>
          kSharedRankShift;
      warp[result][lane] = slot == 0 ? warp.block.rank : slot - 1;
    }
  };
}

Family sim::getMoveOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"mov", decodeMove},
                                        {"cvta", decodeConvertAddress},
                                        {"isspacep", decodeIsSpace},
                                        {"mapa", decodeMapToBlock},
                                        {"getctarank", decodeGetRank}};
  return kOpcodes;
}
