//===- Integer.cpp - Integer arithmetic -----------------------------------===//

#include "Instructions/Lanewise.h"
#include "Program/Linker.h"

using namespace rota;
using namespace rota::sim;

using Wide = __int128;
using UnsignedWide = unsigned __int128;

static const Type &takeIntegerType(Decoder &decoder, bool mayBePacked = false) {
  const Type &type = decoder.takeType();
  if ((type.kind != Type::Signed && type.kind != Type::Unsigned) ||
      type.bits < 16 || (type.count > 1 && !mayBePacked))
    decoder.failAsUnknown();
  return type;
}

/// The exact value, whether the type is signed or not.
static Wide widen(const Type &type, uint64_t bits) {
  uint64_t extended = type.extend(bits);
  return type.isSigned() ? Wide{static_cast<int64_t>(extended)}
                         : Wide{extended};
}

static uint64_t saturateToS32(Wide value) {
  return static_cast<uint64_t>(std::clamp<Wide>(value, INT32_MIN, INT32_MAX));
}

static uint64_t multiplyHigh(const Type &type, uint64_t a, uint64_t b) {
  return static_cast<UnsignedWide>(widen(type, a)) * widen(type, b) >>
         type.bits;
}

/// The condition code is one more register, which the kernel's code shares.
static Action decodeWithCarry(Decoder &decoder) {
  std::string_view name = decoder.getName();
  bool multiplies = name.starts_with("mad"),
       subtracts = name.starts_with("sub");
  bool readsCarry = name.ends_with('c'), writesCarry = decoder.take("cc");
  bool isHigh = multiplies && decoder.takeOne({"lo", "hi"}) == "hi";
  const Type &type = takeIntegerType(decoder);
  Reg result = decoder.result(), a = decoder.input(type),
      b = decoder.input(type);
  Reg c = multiplies ? decoder.input(type) : b,
      carry = decoder.linker.getCarryRegister();
  return [=, &type](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint64_t first = warp[a][lane], second = warp[b][lane];
      if (multiplies)
        first = isHigh ? multiplyHigh(type, first, second) : first * second;
      Wide term = Wide{warp[c][lane] & type.getMask()} +
                  (readsCarry ? warp[carry][lane] & 1 : 0);
      Wide sum = (first & type.getMask()) + (subtracts ? -term : term);
      warp[result][lane] = static_cast<uint64_t>(sum);
      if (writesCarry)
        warp[carry][lane] = sum >> type.bits != 0;
    }
  };
}

static Action decodeAddOrSubtract(Decoder &decoder) {
  if (decoder.has("cc"))
    return decodeWithCarry(decoder);
  bool subtracts = decoder.getName() == "sub";
  const Type &type = takeIntegerType(decoder, !subtracts);
  if (type.name == "s32" && decoder.take("sat"))
    return decodeLanewise(
        decoder,
        [=](uint64_t a, uint64_t b) {
          return saturateToS32(widen(type, a) +
                               (subtracts ? -1 : 1) * widen(type, b));
        },
        type, type);
  if (type.count > 1)
    return decodeLanewise(decoder, forEachElement(type, std::plus<uint64_t>()),
                          type, type);
  if (subtracts)
    return decodeLanewise(decoder, std::minus<uint64_t>(), type, type);
  return decodeLanewise(decoder, std::plus<uint64_t>(), type, type);
}

/// `mul` is `mad` with nothing to add; `mul24` and `mad24` use 24 bits.
static Action decodeMultiply(Decoder &decoder) {
  if (decoder.has("cc"))
    return decodeWithCarry(decoder);
  std::string_view part = decoder.takeOne({"lo", "hi", "wide"});
  bool is24 = decoder.getName().ends_with("24"),
       adds = decoder.getName().starts_with("mad");
  bool saturates = adds && part == "hi" && decoder.take("sat");
  const Type &type = takeIntegerType(decoder);
  if (part == "wide" && (is24 || type.bits == 64))
    return decoder.failAsUnknown();
  Reg result = decoder.result(), x = decoder.input(type),
      y = decoder.input(type);
  Reg addend = adds ? decoder.input(type) : decoder.constant(0);

  Type factor = type;
  factor.bits = is24 ? 24 : type.bits;
  if (part == "lo" && !is24)
    return mapLanes(
        [](uint64_t a, uint64_t b, uint64_t c) { return a * b + c; }, result, x,
        y, addend);
  if (part != "hi")
    return mapLanes(
        [=](uint64_t a, uint64_t b, uint64_t c) {
          return factor.extend(a) * factor.extend(b) + c;
        },
        result, x, y, addend);
  return mapLanes(
      [=](uint64_t a, uint64_t b, uint64_t c) {
        uint64_t high = is24 ? factor.extend(a) * factor.extend(b) >> 16
                             : multiplyHigh(type, a, b);
        return saturates ? saturateToS32(widen(type, high) + widen(type, c))
                         : high + c;
      },
      result, x, y, addend);
}

static Action decodeDivide(Decoder &decoder) {
  bool isRemainder = decoder.getName() == "rem";
  const Type &type = takeIntegerType(decoder);
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint64_t b) -> uint64_t {
        a = type.extend(a);
        b = type.extend(b);
        // A GPU does not trap here; the ISA leaves the value open.
        if (b == 0)
          return UINT64_MAX;
        if (!type.isSigned())
          return isRemainder ? a % b : a / b;
        if (b == UINT64_MAX)
          return isRemainder ? 0 : -a;
        int64_t x = a, y = b;
        return isRemainder ? x % y : x / y;
      },
      type, type);
}

static Action decodeSign(Decoder &decoder) {
  bool negates = decoder.getName() == "neg";
  const Type &type = decoder.takeType({"s16", "s32", "s64"});
  return decodeLanewise(
      decoder,
      [=](uint64_t a) {
        return negates || signExtend(a, type.bits) < 0 ? -a : a;
      },
      type);
}

static Action decodeMinOrMax(Decoder &decoder) {
  bool isMin = decoder.getName() == "min", isRelu = decoder.take("relu");
  const Type &type = takeIntegerType(decoder, true);
  return decodeLanewise(
      decoder,
      forEachElement(type,
                     [=](uint64_t a, uint64_t b) {
                       uint64_t chosen = type.isLess(a, b) == isMin ? a : b;
                       return isRelu && type.isLess(chosen, 0) ? 0 : chosen;
                     }),
      type, type);
}

static Action decodeSumOfDifference(Decoder &decoder) {
  const Type &type = takeIntegerType(decoder);
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint64_t b, uint64_t c) {
        return c + (type.isLess(a, b) ? b - a : a - b);
      },
      type, type, type);
}

static Action decodeDotProduct(Decoder &decoder) {
  unsigned count = decoder.getName() == "dp4a" ? 4 : 2;
  unsigned firstByte =
      count == 2 && decoder.takeOne({"lo", "hi"}) == "hi" ? 2 : 0;
  Type left = decoder.takeType({"u32", "s32"}),
       right = decoder.takeType({"u32", "s32"});
  left.bits = 32 / count;
  right.bits = 8;
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint64_t b, uint64_t sum) {
        for (unsigned i = 0; i < count; ++i)
          sum += left.extend(a >> i * left.bits) *
                 right.extend(b >> (firstByte + i) * 8);
        return sum;
      },
      kB32, kB32, kB32);
}

Family sim::getIntegerOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"add", decodeAddOrSubtract}, {"sub", decodeAddOrSubtract},
      {"addc", decodeWithCarry},    {"subc", decodeWithCarry},
      {"madc", decodeWithCarry},    {"mul", decodeMultiply},
      {"mad", decodeMultiply},      {"mul24", decodeMultiply},
      {"mad24", decodeMultiply},    {"div", decodeDivide},
      {"rem", decodeDivide},        {"abs", decodeSign},
      {"neg", decodeSign},          {"min", decodeMinOrMax},
      {"max", decodeMinOrMax},      {"sad", decodeSumOfDifference},
      {"dp4a", decodeDotProduct},   {"dp2a", decodeDotProduct}};
  return kOpcodes;
}
