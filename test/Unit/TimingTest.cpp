#include "rota/Runtime/Timing.h"

#include "gtest/gtest.h"

using namespace rota;

TEST(Timing, AnOutlierMovesNeitherMedianNorSpread) {
  Timing timing = summarizeTimes({11, 1000, 9, 10, 8});
  EXPECT_EQ(timing.median, 10);
  EXPECT_DOUBLE_EQ(timing.spread, 0.2);
  EXPECT_EQ(timing.min, 8);
  EXPECT_EQ(timing.max, 1000);
  EXPECT_EQ(timing.samples, 5U);
}

TEST(Timing, InterpolatesBetweenSamples) {
  EXPECT_EQ(summarizeTimes({1, 2, 4, 8}).median, 3);
}

TEST(Timing, HasNoSpreadInOneSampleOrInNoTime) {
  EXPECT_EQ(summarizeTimes({5}).spread, 0);
  EXPECT_EQ(summarizeTimes({0, 0, 0}).spread, 0);
}
