#include "rota/Runtime/Half.h"

#include "llvm/ADT/APFloat.h"
#include "gtest/gtest.h"

#include <cmath>

using namespace rota;
using llvm::APFloat;

namespace {
struct Format {
  const llvm::fltSemantics &semantics;
  float (*decode)(uint16_t);
  uint16_t (*encode)(float);
};
} // namespace

static void expectRoundsAsAPFloat(const Format &format, float value) {
  APFloat expected(value);
  bool losesInfo = false;
  expected.convert(format.semantics, APFloat::rmNearestTiesToEven, &losesInfo);
  ASSERT_EQ(format.encode(value), expected.bitcastToAPInt().getZExtValue())
      << value;
}

/// Tries every value, the tie after it, and the floats on either side of that.
static void expectAgreesWithAPFloat(const Format &format) {
  for (unsigned bits = 0; bits <= UINT16_MAX; ++bits) {
    APFloat expected(format.semantics, llvm::APInt(16, bits));
    float value = format.decode(bits);
    if (expected.isNaN()) {
      ASSERT_TRUE(std::isnan(value));
      ASSERT_TRUE(std::isnan(format.decode(format.encode(value))));
      continue;
    }
    ASSERT_EQ(value, expected.convertToFloat());
    ASSERT_EQ(format.encode(value), bits);
    if (expected.isInfinity())
      continue;
    float tie = value / 2 + format.decode(bits + 1) / 2;
    for (float near : {tie, std::nextafter(tie, 0.0F), tie * (1 + 0x1p-23F)})
      expectRoundsAsAPFloat(format, near);
  }
}

TEST(Half, F16AgreesWithAPFloat) {
  Format format = {APFloat::IEEEhalf(), decodeF16, encodeF16};
  expectAgreesWithAPFloat(format);
  for (float nearOverflow : {65519.0F, 65520.0F, 1e30F})
    expectRoundsAsAPFloat(format, nearOverflow);
}

TEST(Half, BF16AgreesWithAPFloat) {
  expectAgreesWithAPFloat({APFloat::BFloat(), decodeBF16, encodeBF16});
}

TEST(Half, KeepsANaNWhosePayloadIsCutOff) {
  auto nan = llvm::bit_cast<float>(0x7f800001U);
  EXPECT_TRUE(std::isnan(decodeF16(encodeF16(nan))));
  EXPECT_TRUE(std::isnan(decodeBF16(encodeBF16(nan))));
}
