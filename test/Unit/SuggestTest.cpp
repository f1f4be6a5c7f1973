#include "rota/Support/Suggest.h"

#include "llvm/ADT/ArrayRef.h"
#include "gtest/gtest.h"

using namespace rota;

TEST(Suggest, PicksTheNearest) {
  EXPECT_EQ(suggestNearest("znver", {"skylake", "znver4"}),
            "; did you mean 'znver4'?");
}

TEST(Suggest, MatchesTheSuffixOfAQualifiedName) {
  EXPECT_EQ(suggestNearest("kcc", {"cpu/matmul.nr", "cpu/matmul.kc"}),
            "; did you mean 'cpu/matmul.kc'?");
}

TEST(Suggest, StaysSilentWhenNothingIsNear) {
  EXPECT_EQ(suggestNearest("softmax", {"auto", "none"}), "");
}
