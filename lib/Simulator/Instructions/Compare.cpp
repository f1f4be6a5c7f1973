//===- Compare.cpp - Comparison and selection -----------------------------===//

#include "Instructions/Lanewise.h"

using namespace rota;
using namespace rota::sim;

namespace {
enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

/// The modifiers that `set` and `setp` share.
struct Comparison {
  const Type *type;
  /// The relations for which it holds.
  unsigned relations;
  bool flushes;
  /// The first letter of `and`, `or` or `xor`, or 0.
  char combiner;

  /// Compares the low elements.
  bool holds(uint64_t a, uint64_t b) const;
  bool combine(bool a, bool b) const {
    return combiner == 'a' ? a && b : combiner == 'o' ? a || b : a != b;
  }
};
} // namespace

bool Comparison::holds(uint64_t a, uint64_t b) const {
  if (!type->isFloat())
    return relations & (type->isLess(a, b)   ? Less
                        : type->isLess(b, a) ? Greater
                                             : Equal);
  double x = decodeFloat(*type->format, a), y = decodeFloat(*type->format, b);
  if (flushes) {
    x = flushSubnormal(*type->format, x);
    y = flushSubnormal(*type->format, y);
  }
  return relations & (x < y    ? Less
                      : x > y  ? Greater
                      : x == y ? Equal
                               : Unordered);
}

static Comparison takeComparison(Decoder &decoder) {
  static constexpr std::pair<std::string_view, unsigned> kOperators[] = {
      {"eq", Equal},
      {"ne", Less | Greater},
      {"lt", Less},
      {"le", Less | Equal},
      {"gt", Greater},
      {"ge", Greater | Equal},
      {"lo", Less},
      {"ls", Less | Equal},
      {"hi", Greater},
      {"hs", Greater | Equal},
      {"equ", Equal | Unordered},
      {"neu", Less | Greater | Unordered},
      {"ltu", Less | Unordered},
      {"leu", Less | Equal | Unordered},
      {"gtu", Greater | Unordered},
      {"geu", Greater | Equal | Unordered},
      {"num", Less | Equal | Greater},
      {"nan", Unordered}};
  unsigned relations = 0;
  for (auto [name, mask] : kOperators)
    if (!relations && decoder.take(name))
      relations = mask;
  const Type &type = decoder.takeType();
  if (!relations || type.bits < 16 || type.bits > 64)
    decoder.failAsUnknown();
  std::string_view combiner = decoder.takeAny({"and", "or", "xor"});
  return {&type, relations, decoder.take("ftz"),
          combiner.empty() ? '\0' : combiner[0]};
}

/// Without a combiner it is false, which `combine` then leaves without effect.
static Condition takeThirdInput(Decoder &decoder,
                                const Comparison &comparison) {
  return comparison.combiner ? decoder.condition()
                             : Condition{decoder.constant(0)};
}

static Action decodeSetPredicate(Decoder &decoder) {
  Comparison comparison = takeComparison(decoder);
  const Type &type = *comparison.type;
  bool hasPair = decoder.peek() && decoder.peek()->kind == Operand::Pair;
  if (!hasPair && !comparison.combiner && !type.isFloat()) {
    // Flipping the sign bit turns a signed order into an unsigned one.
    uint64_t mask = type.getMask(), flip = type.isSigned() ? mask / 2 + 1 : 0;
    return decodeLanewise(
        decoder,
        [=, relations = comparison.relations](uint64_t a, uint64_t b) {
          a = (a & mask) ^ flip;
          b = (b & mask) ^ flip;
          return relations >> ((a >= b) + (a > b)) & 1;
        },
        type, type);
  }

  std::pair<Reg, Reg> results = decoder.resultPair();
  Reg a = decoder.input(type), b = decoder.input(type);
  Condition third = takeThirdInput(decoder, comparison);
  return [=](Warp &warp, LaneMask lanes) {
    for (unsigned lane : EachLane{lanes}) {
      uint64_t x = warp[a][lane], y = warp[b][lane];
      bool first = comparison.holds(x, y), other = warp.test(third, lane);
      bool second = type.count == 2
                        ? comparison.holds(x >> type.bits, y >> type.bits)
                        : !first;
      warp[results.first][lane] = comparison.combine(first, other);
      warp[results.second][lane] = comparison.combine(second, other);
    }
  };
}

static Action decodeSet(Decoder &decoder) {
  const Type &resultType = decoder.takeType();
  Comparison comparison = takeComparison(decoder);
  const Type &type = *comparison.type;
  uint64_t truth = resultType.isFloat()
                       ? encodeFloat(*resultType.format, 1)
                       : getLowMask(resultType.bits / type.count);
  Reg result = decoder.result(), a = decoder.input(type),
      b = decoder.input(type);
  Condition third = takeThirdInput(decoder, comparison);
  return mapLanes(
      [=](uint64_t x, uint64_t y, uint64_t predicate) {
        bool other = (predicate & 1) != third.isNegated;
        uint64_t bits = 0;
        for (unsigned shift = 0; shift < type.getTotalBits();
             shift += type.bits)
          if (comparison.combine(comparison.holds(x >> shift, y >> shift),
                                 other))
            bits |= truth << shift;
        return bits;
      },
      result, a, b, third.reg);
}

static Action decodeSelect(Decoder &decoder) {
  const Type &type = decoder.takeType();
  Reg result = decoder.result(), a = decoder.input(type),
      b = decoder.input(type);
  Condition condition = decoder.condition();
  if (condition.isNegated)
    std::swap(a, b);
  return mapLanes([](uint64_t x, uint64_t y,
                     uint64_t predicate) { return predicate & 1 ? x : y; },
                  result, a, b, condition.reg);
}

static Action decodeSelectBySign(Decoder &decoder) {
  const Type &type = decoder.takeType();
  Comparison test{&decoder.takeType({"s32", "f32"}), Greater | Equal,
                  decoder.take("ftz"), 0};
  return decodeLanewise(
      decoder,
      [=](uint64_t a, uint64_t b, uint64_t c) {
        return test.holds(c, 0) ? a : b;
      },
      type, type, *test.type);
}

Family sim::getCompareOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"setp", decodeSetPredicate},
                                        {"set", decodeSet},
                                        {"selp", decodeSelect},
                                        {"slct", decodeSelectBySign}};
  return kOpcodes;
}
