//===- Generator.cpp - Makes up a kernel's arguments ----------------------===//

#include "rota/Runtime/Generator.h"

#include <cmath>

using namespace rota;

/// A bound on an index whose use is not understood: small, and within every
/// dimension that it could plausibly select from.
static int64_t getSafeIndexBound(std::span<const Extents> shapes) {
  int64_t bound = 4;
  for (const Extents &shape : shapes)
    for (int64_t extent : shape)
      if (extent > 1)
        bound = std::min(bound, extent);
  return bound;
}

static Distribution getWholeNumbers(double low, double high) {
  return {low, std::max(low, high), /*step=*/1};
}

static Distribution getDistribution(const Parameter &parameter,
                                    const ArgumentUses &use,
                                    const InputStyle &style,
                                    std::span<const Extents> shapes) {
  ElementType type = parameter.elementType;
  bool isScalar = parameter.kind == Parameter::Kind::Scalar;
  bool isIndex = use.isIndex || use.tableSize;

  if (isFloat(type)) {
    Distribution floats = style.floats;
    if (isIndex)
      return {0, 1};
    if (use.isUnsigned)
      floats.low = std::max(floats.low, 0.0);
    return floats;
  }
  if (type == ElementType::I1)
    return getWholeNumbers(0, 1);

  double largest =
      std::ldexp(1, 8 * static_cast<int>(getByteSize(type)) - 1) - 1;
  double low = use.isIntegerDivisor ? 1 : 0;
  if (isIndex) {
    int64_t bound = use.tableSize.value_or(INT64_MAX);
    if (use.isIndex)
      bound = std::min(bound, getSafeIndexBound(shapes));
    // A size or a trip count of zero would leave nothing to check.
    if (isScalar && bound > 1)
      low = 1;
    return getWholeNumbers(low,
                           std::min(static_cast<double>(bound - 1), largest));
  }
  if (use.isShiftCount || use.isIntegerDivisor)
    return getWholeNumbers(low, 7);
  if (isScalar)
    return getWholeNumbers(1, 3);

  double high = std::min(style.integerBound, largest);
  bool isUnsigned = type >= ElementType::U8 && type <= ElementType::U64;
  if (isUnsigned)
    return {0, 2 * high, /*step=*/1, style.floats.skipsZero};
  return {style.floats.low < 0 ? -high : 0, high, /*step=*/1,
          style.floats.skipsZero};
}

/// Keeps one side of a distribution that has both.
static Distribution keepSign(Distribution values, bool isNegative) {
  if (values.low < 0)
    (isNegative ? values.high : values.low) =
        isNegative ? -values.step : values.step;
  return values;
}

/// Random bits, but for one element in eight, which is -1, 0 or an extreme.
static void fillFullRange(Tensor &tensor, uint64_t seed) {
  uint64_t sign = uint64_t(1) << (8 * getByteSize(tensor.getType()) - 1);
  const std::array<uint64_t, 4> extremes = {sign, sign - 1, ~uint64_t(0), 0};
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    uint64_t choice = getRandomBits(~seed, i) % (8 * extremes.size());
    tensor.setBits(i, choice < extremes.size() ? extremes[choice]
                                               : getRandomBits(seed, i));
  }
}

/// About one bit in 64 differs from the rest, so that it shows in a conjunction
/// or a disjunction of many elements.
static void fillSparsely(Tensor &tensor, bool setsMost, uint64_t seed) {
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    uint64_t bits = uint64_t(1) << (getRandomBits(seed, i) % 64);
    tensor.setBits(i, setsMost ? ~bits : bits);
  }
}

/// Every array is dealt alike, so the factors of a dot product stay paired. The
/// first and last elements, which wrong bounds tend to drop, are in every hand.
static void keepOneHand(Tensor &tensor, const InputStyle &style,
                        uint64_t seed) {
  for (size_t i = 1, size = tensor.size(); i + 1 < size; ++i)
    if (getRandomBits(seed, i) % style.parts != style.part)
      tensor.setBits(i, 0);
}

Result<Tensor> Generator::generate(unsigned argument, const ArgumentUses &uses,
                                   const InputStyle &style) const {
  const Parameter &parameter = signature.arguments[argument];
  ElementType type = parameter.elementType;
  Result<Tensor> tensor = Tensor::allocate(type, shapes[argument]);
  if (!tensor)
    return tensor;

  bool isFixed = parameter.kind == Parameter::Kind::Scalar && !isFloat(type);
  uint64_t drawSeed = getRandomBits(seed, isFixed ? 0 : style.draw);
  uint64_t ownSeed = getRandomBits(drawSeed, argument);
  bool isBoolean = type == ElementType::I1;
  if (style.integers != Integers::Bounded && uses.allowsFullRange() &&
      !isFloat(type) && !isBoolean) {
    if (style.integers == Integers::FullRange)
      fillFullRange(*tensor, ownSeed);
    else
      fillSparsely(*tensor, style.integers == Integers::MostBitsSet, ownSeed);
    return tensor;
  }

  Distribution values = getDistribution(parameter, uses, style, shapes);
  if (style.signs && !isFixed) {
    bool isNegative = (*style.signs >> (argument % InputStyle::kSignBits)) & 1;
    // As a signed integer, true is -1.
    values = isBoolean ? getWholeNumbers(isNegative, isNegative)
                       : keepSign(values, isNegative);
  }
  fillRandom(*tensor, values, ownSeed);
  if (isFloat(type) && style.parts > 1)
    keepOneHand(*tensor, style, ~drawSeed);
  return tensor;
}
