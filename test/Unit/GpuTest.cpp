#include "rota/Runtime/Gpu.h"

#include "gtest/gtest.h"

using namespace rota;

TEST(Gpu, RunsCodeForItselfAndOlderChips) {
  EXPECT_TRUE(canRun(80, "sm_80"));
  EXPECT_TRUE(canRun(120, "sm_90"));
  EXPECT_FALSE(canRun(80, "sm_86"));
  EXPECT_FALSE(canRun(90, "sm_120"));
}

TEST(Gpu, RunsChipSpecificCodeOnlyOnThatChip) {
  EXPECT_TRUE(canRun(90, "sm_90a"));
  EXPECT_FALSE(canRun(100, "sm_90a"));
  EXPECT_FALSE(canRun(120, "sm_100a"));
}
