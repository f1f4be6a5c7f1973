//===- Bitwise.cpp - Logic, shifts and bit fields -------------------------===//

#include "Instructions/Lanewise.h"

using namespace rota;
using namespace rota::sim;

static const Type &takeLogicType(Decoder &decoder) {
  return decoder.takeType({"pred", "b16", "b32", "b64"});
}

template <typename Operator>
static Action decodeLogic(Decoder &decoder) {
  const Type &type = takeLogicType(decoder);
  return decodeLanewise(decoder, Operator(), type, type);
}

static Action decodeNot(Decoder &decoder) {
  return decodeLanewise(decoder, std::bit_not<uint64_t>(),
                        takeLogicType(decoder));
}

static Action decodeLogicalNot(Decoder &decoder) {
  const Type &type = takeLogicType(decoder);
  return decodeLanewise(
      decoder, [=](uint64_t a) { return type.extend(a) == 0; }, type);
}

static Action decodeLookUpTable(Decoder &decoder) {
  decoder.takeType({"b32"});
  return decodeLanewise(
      decoder,
      [](uint64_t a, uint64_t b, uint64_t c, uint64_t table) {
        uint64_t result = 0;
        for (unsigned row = 0; row < 8; ++row)
          if (table >> row & 1)
            result |=
                (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
        return result;
      },
      kB32, kB32, kB32, kB32);
}

static Action decodeShiftLeft(Decoder &decoder) {
  return decodeLanewise(
      decoder,
      [](uint64_t a, uint32_t amount) { return amount < 64 ? a << amount : 0; },
      decoder.takeType({"b16", "b32", "b64"}), kB32);
}

static Action decodeShiftRight(Decoder &decoder) {
  const Type &type = decoder.takeType(
      {"b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64"});
  if (type.isSigned())
    return decodeLanewise(
        decoder,
        [bits = type.bits](uint64_t a, uint32_t amount) {
          return signExtend(a, bits) >> std::min(amount, 63U);
        },
        type, kB32);
  return decodeLanewise(
      decoder,
      [mask = type.getMask()](uint64_t a, uint32_t amount) {
        return amount < 64 ? (a & mask) >> amount : 0;
      },
      type, kB32);
}

static bool takeClamp(Decoder &decoder) {
  return decoder.takeOne({"clamp", "wrap"}) == "clamp";
}

static unsigned limitAmount(uint32_t amount, bool clamps) {
  return clamps ? std::min(amount, 32U) : amount % 32;
}

static Action decodeFunnelShift(Decoder &decoder) {
  bool isLeft = decoder.takeOne({"l", "r"}) == "l", clamps = takeClamp(decoder);
  decoder.takeType({"b32"});
  return decodeLanewise(
      decoder,
      [=](uint32_t low, uint64_t high, uint32_t amount) {
        uint64_t both = high << 32 | low;
        amount = limitAmount(amount, clamps);
        return isLeft ? both << amount >> 32 : both >> amount;
      },
      kB32, kB32, kB32);
}

static Action decodeCount(Decoder &decoder) {
  bool countsOnes = decoder.getName() == "popc";
  const Type &type = decoder.takeType({"b32", "b64"});
  return decodeLanewise(
      decoder,
      [=](uint64_t a) -> uint64_t {
        a &= type.getMask();
        return countsOnes ? std::popcount(a) : type.bits - std::bit_width(a);
      },
      type);
}

static Action decodeReverse(Decoder &decoder) {
  const Type &type = decoder.takeType({"b32", "b64"});
  return decodeLanewise(
      decoder,
      [bits = type.bits](uint64_t a) {
        uint64_t result = 0;
        for (unsigned i = 0; i < bits; ++i, a >>= 1)
          result = result << 1 | (a & 1);
        return result;
      },
      type);
}

static Action decodeFindBit(Decoder &decoder) {
  bool isShiftAmount = decoder.take("shiftamt");
  const Type &type = decoder.takeType({"u32", "u64", "s32", "s64"});
  return decodeLanewise(
      decoder,
      [=](uint64_t a) -> uint64_t {
        unsigned width =
            std::bit_width(type.extend(type.isLess(a, 0) ? ~a : a));
        if (width == 0)
          return UINT32_MAX;
        return isShiftAmount ? type.bits - width : width - 1;
      },
      type);
}

static Action decodeFindNthBit(Decoder &decoder) {
  decoder.takeType({"b32"});
  return decodeLanewise(
      decoder,
      [](uint32_t mask, uint32_t position, int32_t offset) -> uint64_t {
        if (offset == 0)
          return position < 32 && (mask >> position & 1) ? position
                                                         : UINT32_MAX;
        int step = offset > 0 ? 1 : -1;
        for (; position < 32; position += step) {
          offset -= mask >> position & 1 ? step : 0;
          if (offset == 0)
            return position;
        }
        return UINT32_MAX;
      },
      kB32, kB32, kB32);
}

static Action decodeExtractField(Decoder &decoder) {
  const Type &type = decoder.takeType({"u32", "u64", "s32", "s64"});
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint8_t position, uint8_t length) -> uint64_t {
        if (length == 0)
          return 0;
        // Past the operand's top, the field goes on with copies of its sign.
        if (type.isSigned())
          return signExtend(signExtend(a, type.bits) >>
                                std::min<unsigned>(position, 63),
                            std::min<unsigned>(length, 64));
        return position < 64 ? type.extend(a) >> position & getLowMask(length)
                             : 0;
      },
      type, kB32, kB32);
}

static Action decodeInsertField(Decoder &decoder) {
  const Type &type = decoder.takeType({"b32", "b64"});
  return decodeLanewise(
      decoder,
      [](uint64_t field, uint64_t base, uint8_t position, uint8_t length) {
        if (position >= 64)
          return base;
        uint64_t mask = getLowMask(length) << position;
        return (base & ~mask) | (field << position & mask);
      },
      type, type, kB32, kB32);
}

static Action decodeBitMask(Decoder &decoder) {
  bool clamps = takeClamp(decoder);
  decoder.takeType({"b32"});
  return decodeLanewise(
      decoder,
      [=](uint32_t position, uint32_t length) {
        return getLowMask(limitAmount(length, clamps))
               << limitAmount(position, clamps);
      },
      kB32, kB32);
}

static Action decodeExtend(Decoder &decoder) {
  bool clamps = takeClamp(decoder),
       isSigned = decoder.takeType({"u32", "s32"}).isSigned();
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint32_t length) -> uint64_t {
        length = limitAmount(length, clamps);
        return isSigned && length > 0 ? signExtend(a, length)
                                      : a & getLowMask(length);
      },
      kB32, kB32);
}

static Action decodePermute(Decoder &decoder) {
  // Each mode is four fixed selectors, of which the last operand picks one.
  static constexpr std::pair<std::string_view, uint64_t> kModes[] = {
      {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670},
      {"rc8", 0x3333'2222'1111'0000}, {"ecl", 0x3333'3222'3211'3210},
      {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010}};
  uint64_t selectors = 0;
  for (auto [name, table] : kModes)
    if (decoder.take(name))
      selectors = table;
  decoder.takeType({"b32"});
  return decodeLanewise(
      decoder,
      [=](uint32_t low, uint64_t high, uint64_t selector) {
        if (selectors)
          selector = selectors >> 16 * (selector & 3);
        uint64_t bytes = high << 32 | low, result = 0;
        for (unsigned i = 0; i < 4; ++i, selector >>= 4) {
          auto byte = static_cast<int8_t>(bytes >> 8 * (selector & 7));
          result |=
              uint64_t{static_cast<uint8_t>(selector & 8 ? byte >> 7 : byte)}
              << 8 * i;
        }
        return result;
      },
      kB32, kB32, kB32);
}

Family sim::getBitOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"and", decodeLogic<std::bit_and<uint64_t>>},
      {"or", decodeLogic<std::bit_or<uint64_t>>},
      {"xor", decodeLogic<std::bit_xor<uint64_t>>},
      {"not", decodeNot},
      {"cnot", decodeLogicalNot},
      {"lop3", decodeLookUpTable},
      {"shl", decodeShiftLeft},
      {"shr", decodeShiftRight},
      {"shf", decodeFunnelShift},
      {"popc", decodeCount},
      {"clz", decodeCount},
      {"brev", decodeReverse},
      {"bfind", decodeFindBit},
      {"fns", decodeFindNthBit},
      {"bfe", decodeExtractField},
      {"bfi", decodeInsertField},
      {"bmsk", decodeBitMask},
      {"szext", decodeExtend},
      {"prmt", decodePermute}};
  return kOpcodes;
}
