//===- Convert.cpp - Conversions between types ----------------------------===//

#include "Instructions/Lanewise.h"

#include <cmath>

using namespace rota;
using namespace rota::sim;

namespace {
/// Converts one element.
struct Conversion {
  const Type *to, *from;
  Rounding rounding = Rounding::NearestEven;
  bool isIntegral = false, flushes = false, saturates = false, isFinite = false,
       isRelu = false;

  uint64_t operator()(uint64_t bits) const;

private:
  uint64_t fromInteger(uint64_t bits) const;
  uint64_t toInteger(double value) const;
  uint64_t toFloat(double value) const;
};
} // namespace

static uint64_t clampInteger(const Type &type, __int128 value) {
  __int128 most = getLowMask(type.bits - type.isSigned());
  return static_cast<uint64_t>(
      std::clamp<__int128>(value, type.isSigned() ? -most - 1 : 0, most));
}

uint64_t Conversion::fromInteger(uint64_t bits) const {
  bool isNegative = from->isLess(bits, 0);
  uint64_t magnitude = isNegative ? -from->extend(bits) : from->extend(bits);
  if (!to->isFloat())
    return clampInteger(*to, (isNegative ? -1 : 1) * __int128{magnitude});
  if (saturates)
    return encodeFloat(*to->format, !isNegative && magnitude > 0);
  return encodeInteger(*to->format, magnitude, isNegative, rounding);
}

uint64_t Conversion::toInteger(double value) const {
  // Where a double or a 64-bit integer is involved, NaN becomes the top bit.
  if (std::isnan(value))
    return from->bits == 64 || to->bits == 64
               ? to->extend(uint64_t{1} << (to->bits - 1))
               : 0;
  return clampInteger(
      *to, static_cast<__int128>(std::clamp(value, -0x1p65, 0x1p65)));
}

uint64_t Conversion::toFloat(double value) const {
  if (saturates)
    value = saturate(value);
  if (isRelu && value <= 0)
    value = 0;
  uint64_t bits = encodeFloat(*to->format, value, rounding, isFinite);
  if (flushes && to->format == &kF32)
    return encodeFloat(kF32, flushSubnormal(kF32, decodeFloat(kF32, bits)));
  return bits;
}

uint64_t Conversion::operator()(uint64_t bits) const {
  if (!from->isFloat())
    return fromInteger(bits);
  double value = decodeFloat(*from->format, bits);
  if (flushes && from->format == &kF32)
    value = flushSubnormal(kF32, value);
  if (isIntegral)
    value = roundToIntegral(value, rounding);
  return to->isFloat() ? toFloat(value) : toInteger(value);
}

static Action decodeConvert(Decoder &decoder) {
  const Type &to = decoder.takeType(), &from = decoder.takeType();
  Conversion convert{&to, &from};
  std::optional<Rounding> integral = decoder.takeRounding(true);
  convert.isIntegral = integral.has_value();
  convert.rounding =
      integral ? *integral
               : decoder.takeRounding().value_or(Rounding::NearestEven);
  convert.flushes = decoder.take("ftz");
  convert.saturates = decoder.take("sat");
  convert.isFinite = decoder.take("satfinite");
  convert.isRelu = decoder.take("relu");
  auto isNumber = [](const Type &type) {
    return type.kind != Type::Bits && type.kind != Type::Predicate;
  };
  if (!isNumber(to) || !isNumber(from) || from.count > to.count)
    return decoder.failAsUnknown();
  if (from.isFloat() && !to.isFloat() && !integral)
    return decoder.fail(
        {"'", decoder.statement.opcode, "' needs .rni, .rzi, .rmi or .rpi"});

  if (!to.isFloat() && !from.isFloat() && !convert.saturates)
    return decodeLanewise(
        decoder, [=](uint64_t a) { return to.extend(from.extend(a)); }, from);
  if (to.count == 1)
    return decodeLanewise(decoder, convert, from);
  auto pack = [=](uint64_t high, uint64_t low) {
    return convert(high) << to.bits | convert(low);
  };
  if (from.count == 1)
    return decodeLanewise(decoder, pack, from, from);
  return decodeLanewise(
      decoder, [=](uint64_t a) { return pack(a >> from.bits, a); }, from);
}

static Action decodePack(Decoder &decoder) {
  decoder.takeOne({"sat"});
  const Type &to = decoder.takeType({"u16", "s16", "u8", "s8", "u4", "s4"});
  decoder.takeType({"s32"});
  Reg result = decoder.result(), a = decoder.input(kB32),
      b = decoder.input(kB32);
  Reg rest = decoder.take("b32") ? decoder.input(kB32) : decoder.constant(0);
  return mapLanes(
      [=](int32_t high, int32_t low, uint64_t above) {
        return (above << to.bits | (clampInteger(to, high) & to.getMask()))
                   << to.bits |
               (clampInteger(to, low) & to.getMask());
      },
      result, a, b, rest);
}

Family sim::getConvertOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"cvt", decodeConvert},
                                        {"cvt.pack", decodePack}};
  return kOpcodes;
}
