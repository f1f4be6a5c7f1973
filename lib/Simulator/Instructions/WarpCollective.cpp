//===- WarpCollective.cpp - Shuffles, votes and their kin -----------------===//
//
// The lanes that meet may each be at a different instruction with the same
// opcode, so these actions find their operands through each lane's own.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Opcodes.h"
#include "Instructions/Reduction.h"
#include "Machine/Warp.h"
#include "Memory/AddressMap.h"

using namespace rota;
using namespace rota::sim;

/// The operand at `position`, in the order of decoding, of `lane`.
static uint64_t &getOperand(Warp &warp, unsigned lane, unsigned position) {
  return warp[warp.getInstruction(lane).operands[position]][lane];
}

/// Copies an operand of all `lanes`, since a result may overwrite it.
static Row collect(Warp &warp, LaneMask lanes, unsigned position,
                   uint64_t mask) {
  Row row;
  row.fill(kPoison);
  for (unsigned lane : EachLane{lanes})
    row[lane] = getOperand(warp, lane, position) & mask;
  return row;
}

static void takeMembers(Decoder &decoder) {
  decoder.takeOne({"sync"});
  decoder.convergeOn(decoder.input(kB32));
}

static Action decodeShuffle(Decoder &decoder) {
  enum Position : uint8_t { Result, IsInRange, Value, Selector, Bounds };
  char mode = decoder.takeOne({"up", "down", "bfly", "idx"})[0];
  decoder.takeType({"b32"});
  decoder.resultPair();
  for (int position = Value; position <= Bounds; ++position)
    decoder.input(kB32);
  takeMembers(decoder);
  return [=](Warp &warp, LaneMask lanes) {
    Row values = collect(warp, lanes, Value, UINT32_MAX);
    for (int lane : EachLane{lanes}) {
      int selector = getOperand(warp, lane, Selector) & 31;
      uint64_t bounds = getOperand(warp, lane, Bounds);
      int segment = bounds >> 8 & 31;
      int limit = (lane & segment) | (bounds & 31 & ~segment);
      int source = mode == 'u'   ? lane - selector
                   : mode == 'd' ? lane + selector
                   : mode == 'b' ? lane ^ selector
                                 : (lane & segment) | (selector & ~segment);
      bool isInRange = mode == 'u' ? source >= limit : source <= limit;
      getOperand(warp, lane, Result) = values[isInRange ? source : lane];
      getOperand(warp, lane, IsInRange) = isInRange;
    }
  };
}

static Action decodeVote(Decoder &decoder) {
  enum Position : uint8_t { Result, Vote, IsNegated };
  std::string_view mode = decoder.takeOne({"all", "any", "uni", "ballot"});
  decoder.takeType({mode == "ballot" ? "b32" : "pred"});
  decoder.result();
  decoder.constant(decoder.condition().isNegated);
  takeMembers(decoder);
  return [=](Warp &warp, LaneMask lanes) {
    LaneMask votes = 0;
    for (unsigned lane : EachLane{lanes})
      votes |=
          ((getOperand(warp, lane, Vote) ^ getOperand(warp, lane, IsNegated)) &
           1)
          << lane;
    uint64_t result = mode == "ballot" ? votes
                      : mode == "any"
                          ? votes != 0
                          : votes == lanes || (mode == "uni" && votes == 0);
    for (unsigned lane : EachLane{lanes})
      getOperand(warp, lane, Result) = result;
  };
}

static Action decodeMatch(Decoder &decoder) {
  enum Position : uint8_t { Result, AllMatch, Value };
  bool needsAll = decoder.takeOne({"any", "all"}) == "all";
  const Type &type = decoder.takeType({"b32", "b64"});
  decoder.resultPair();
  decoder.input(type);
  takeMembers(decoder);
  return [=](Warp &warp, LaneMask lanes) {
    Row values = collect(warp, lanes, Value, type.getMask());
    for (unsigned lane : EachLane{lanes}) {
      LaneMask same = 0;
      for (unsigned other : EachLane{lanes})
        same |= values[other] == values[lane] ? getLaneBit(other) : 0;
      getOperand(warp, lane, Result) = needsAll && same != lanes ? 0 : same;
      getOperand(warp, lane, AllMatch) = same == lanes;
    }
  };
}

static Action decodeReduce(Decoder &decoder) {
  enum Position : uint8_t { Result, Value };
  Reduction reduce{takeReductionOperator(decoder),
                   &decoder.takeType({"u32", "s32", "b32", "f32"})};
  decoder.result();
  decoder.input(*reduce.type);
  takeMembers(decoder);
  return [=](Warp &warp, LaneMask lanes) {
    uint64_t total = getOperand(warp, getFirstLane(lanes), Value);
    for (unsigned lane : EachLane{lanes & (lanes - 1)})
      total = reduce(total, getOperand(warp, lane, Value));
    for (unsigned lane : EachLane{lanes})
      getOperand(warp, lane, Result) = total;
  };
}

static Action decodeElect(Decoder &decoder) {
  enum Position : uint8_t { Leader, IsLeader };
  decoder.requireTarget(90);
  decoder.resultPair();
  takeMembers(decoder);
  return [](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      getOperand(warp, lane, Leader) = getFirstLane(lanes);
      getOperand(warp, lane, IsLeader) = lane == getFirstLane(lanes);
    }
  };
}

static Action decodeActiveMask(Decoder &decoder) {
  decoder.takeType({"b32"});
  return [result = decoder.result()](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes})
      warp[result][lane] = lanes;
  };
}

Family sim::getWarpOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"shfl", decodeShuffle}, {"vote", decodeVote},
      {"match", decodeMatch},  {"redux", decodeReduce},
      {"elect", decodeElect},  {"activemask", decodeActiveMask}};
  return kOpcodes;
}
