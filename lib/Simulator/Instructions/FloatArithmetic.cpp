//===- FloatArithmetic.cpp - Floating-point arithmetic --------------------===//
//
// Every type is computed in double precision and then rounded. That gives the
// correctly rounded result: a double has over twice a float's digits, and two
// roundings in one direction equal one. Only fused multiply-add needs more
// care. An approximate instruction gets the correctly rounded value too, which
// is within the error that the ISA allows it.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Lanewise.h"

#include <cfenv>
#include <cmath>

using namespace rota;
using namespace rota::sim;

namespace {
using Function3 = double (*)(double, double, double);

/// What happens to the operands and the result, around the operation.
struct Form {
  const Type *type;
  Rounding rounding = Rounding::NearestEven;
  bool flushes = false, saturates = false, isRelu = false;

  bool isPlainF32() const {
    return type->name == "f32" && rounding == Rounding::NearestEven &&
           !flushes && !saturates;
  }
  double read(uint64_t bits) const {
    double value = decodeFloat(*type->format, bits);
    return flushes ? flushSubnormal(*type->format, value) : value;
  }
  uint64_t write(double value) const {
    if (saturates)
      value = saturate(value);
    uint64_t bits =
        encodeFloat(*type->format, isRelu && value <= 0 ? 0 : value, rounding);
    return flushes ? encodeFloat(*type->format, read(bits)) : bits;
  }
};
} // namespace

static Form takeForm(Decoder &decoder) {
  Form form{&decoder.takeType(
      {"f32", "f64", "f16", "f16x2", "bf16", "bf16x2", "f32x2"})};
  form.flushes = decoder.take("ftz");
  return form;
}

static Action withHostRounding(Rounding rounding, Action action) {
  if (rounding == Rounding::NearestEven)
    return action;
  int mode = rounding == Rounding::Zero ? FE_TOWARDZERO
             : rounding == Rounding::Up ? FE_UPWARD
                                        : FE_DOWNWARD;
  return [mode, action = std::move(action)](Warp &warp, LaneMask lanes) {
    std::fesetround(mode);
    action(warp, lanes);
    std::fesetround(FE_TONEAREST);
  };
}

/// Decodes a result and `arity` inputs. Missing inputs repeat the last.
template <typename Compute>
static Action decodeOperands(Decoder &decoder, const Form &form, unsigned arity,
                             Compute compute) {
  Reg result = decoder.result(), a = decoder.input(*form.type);
  Reg b = arity > 1 ? decoder.input(*form.type) : a;
  Reg c = arity > 2 ? decoder.input(*form.type) : b;
  auto element = [=](uint64_t x, uint64_t y, uint64_t z) {
    return form.write(compute(form.read(x), form.read(y), form.read(z)));
  };
  return withHostRounding(
      form.rounding,
      mapLanes(forEachElement(*form.type, element), result, a, b, c));
}

/// A GPU gives every NaN result the same bits.
static uint64_t toCanonicalBits(float value) {
  return std::isnan(value) ? 0x7fffffff : toBits(value);
}

static void takeRoundingAndSaturation(Decoder &decoder, Form &form) {
  form.rounding = decoder.takeRounding().value_or(Rounding::NearestEven);
  form.saturates = decoder.take("sat");
}

template <typename Operator>
static Action decodeBinary(Decoder &decoder) {
  Form form = takeForm(decoder);
  takeRoundingAndSaturation(decoder, form);
  if (decoder.getName() == "div")
    decoder.takeAny({"approx", "full"});
  if (form.isPlainF32())
    return decodeLanewise(
        decoder,
        [](uint64_t a, uint64_t b) {
          return toCanonicalBits(Operator()(toFloat(a), toFloat(b)));
        },
        *form.type, *form.type);
  return decodeOperands<Function3>(
      decoder, form, 2,
      [](double a, double b, double) { return Operator()(a, b); });
}

/// For operands with at most 26 digits. An inexact sum gets an odd last digit,
/// so that it can never pass for a tie when it is rounded again.
static double multiplyAddToOdd(double a, double b, double c) {
  double product = a * b, sum = product + c, rest = sum - product;
  double error = (product - (sum - rest)) + (c - rest);
  if (!std::isfinite(sum) || error == 0 || std::bit_cast<uint64_t>(sum) & 1)
    return sum;
  return std::nextafter(sum, error > 0 ? INFINITY : -INFINITY);
}

static Action decodeMultiplyAdd(Decoder &decoder) {
  Form form = takeForm(decoder);
  takeRoundingAndSaturation(decoder, form);
  form.isRelu = form.type->bits == 16 && decoder.take("relu");
  if (form.isPlainF32())
    return decodeLanewise(
        decoder,
        [](uint64_t a, uint64_t b, uint64_t c) {
          return toCanonicalBits(std::fma(toFloat(a), toFloat(b), toFloat(c)));
        },
        *form.type, *form.type, *form.type);
  if (form.type->bits < 64 && form.rounding == Rounding::NearestEven)
    return decodeOperands<Function3>(decoder, form, 3, multiplyAddToOdd);
  return decodeOperands<Function3>(
      decoder, form, 3,
      [](double a, double b, double c) { return std::fma(a, b, c); });
}

static Action decodeFunction(Decoder &decoder) {
  static constexpr std::pair<std::string_view, Function3> kFunctions[] = {
      {"rcp", [](double a, double, double) { return 1 / a; }},
      {"sqrt", [](double a, double, double) { return std::sqrt(a); }},
      {"rsqrt", [](double a, double, double) { return 1 / std::sqrt(a); }},
      {"sin", [](double a, double, double) { return std::sin(a); }},
      {"cos", [](double a, double, double) { return std::cos(a); }},
      {"lg2", [](double a, double, double) { return std::log2(a); }},
      {"ex2", [](double a, double, double) { return std::exp2(a); }},
      {"tanh", [](double a, double, double) { return std::tanh(a); }}};
  std::string_view name = decoder.getName();
  Form form = takeForm(decoder);
  std::optional<Rounding> rounding;
  if (name == "rcp" || name == "sqrt")
    rounding = decoder.takeRounding();
  if (rounding)
    form.rounding = *rounding;
  else
    decoder.takeOne({"approx"});
  auto *entry = std::ranges::find(
      kFunctions, name, &std::pair<std::string_view, Function3>::first);
  return decodeOperands(decoder, form, 1, entry->second);
}

static Action decodeFloatSign(Decoder &decoder) {
  bool negates = decoder.getName() == "neg";
  Form form = takeForm(decoder);
  uint64_t sign = uint64_t{1} << (form.type->bits - 1);
  return decodeLanewise(decoder,
                        forEachElement(*form.type,
                                       [=](uint64_t a) {
                                         if (form.flushes)
                                           a = form.write(form.read(a));
                                         return negates ? a ^ sign : a & ~sign;
                                       }),
                        *form.type);
}

static Action decodeCopySign(Decoder &decoder) {
  const Type &type = decoder.takeType({"f32", "f64"});
  uint64_t sign = uint64_t{1} << (type.bits - 1);
  return decodeLanewise(
      decoder,
      [=](uint64_t from, uint64_t to) { return (from & sign) | (to & ~sign); },
      type, type);
}

static Action decodeFloatMinOrMax(Decoder &decoder) {
  bool isMin = decoder.getName() == "min", keepsNaN = decoder.take("NaN");
  bool xorsSigns = decoder.take("xorsign"), isAbsolute = decoder.take("abs");
  auto choose = [=](double a, double b) {
    if (std::isnan(a) || std::isnan(b))
      return std::isnan(a) == keepsNaN ? a : b;
    bool isLess = a == b ? std::signbit(a) : a < b;
    return isLess == isMin ? a : b;
  };
  Form form = takeForm(decoder);
  unsigned arity = decoder.countOperandsLeft() == 4 ? 3 : 2;
  return decodeOperands(
      decoder, form, arity, [=](double a, double b, double c) {
        if (!isAbsolute)
          return choose(choose(a, b), c);
        double magnitude =
            choose(choose(std::fabs(a), std::fabs(b)), std::fabs(c));
        return xorsSigns && std::signbit(a) != std::signbit(b) ? -magnitude
                                                               : magnitude;
      });
}

static Action decodeTest(Decoder &decoder) {
  std::string_view test = decoder.takeOne(
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const Type &type = decoder.takeType({"f32", "f64"});
  return decodeLanewise(
      decoder,
      [=](uint64_t bits) {
        double value = decodeFloat(*type.format, bits);
        bool isSubnormal = std::isfinite(value) &&
                           flushSubnormal(*type.format, value) != value;
        if (test == "finite")
          return std::isfinite(value);
        if (test == "infinite")
          return std::isinf(value);
        if (test == "number" || test == "notanumber")
          return std::isnan(value) != (test == "number");
        // The ISA counts zero as normal.
        return test == "subnormal" ? isSubnormal
                                   : std::isfinite(value) && !isSubnormal;
      },
      type);
}

Family sim::getFloatOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"add", decodeBinary<std::plus<>>},
      {"sub", decodeBinary<std::minus<>>},
      {"mul", decodeBinary<std::multiplies<>>},
      {"div", decodeBinary<std::divides<>>},
      {"fma", decodeMultiplyAdd},
      {"mad", decodeMultiplyAdd},
      {"rcp", decodeFunction},
      {"sqrt", decodeFunction},
      {"rsqrt", decodeFunction},
      {"sin", decodeFunction},
      {"cos", decodeFunction},
      {"lg2", decodeFunction},
      {"ex2", decodeFunction},
      {"tanh", decodeFunction},
      {"abs", decodeFloatSign},
      {"neg", decodeFloatSign},
      {"copysign", decodeCopySign},
      {"min", decodeFloatMinOrMax},
      {"max", decodeFloatMinOrMax},
      {"testp", decodeTest}};
  return kOpcodes;
}
