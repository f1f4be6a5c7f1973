#include "rota/Runtime/Random.h"

#include "gmock/gmock.h"

#include <set>

using namespace rota;
using testing::ElementsAre;

static std::set<double> draw(const Distribution &distribution) {
  Result<Tensor> tensor = Tensor::allocate(ElementType::F64, {1000});
  fillRandom(*tensor, distribution, /*seed=*/1);
  std::set<double> values;
  for (size_t i = 0; i < tensor->size(); ++i)
    values.insert(tensor->get(i));
  return values;
}

TEST(Random, IsSplitMix64) {
  EXPECT_EQ(getRandomBits(0, 0), 0xe220a8397b1dcdafU);
  EXPECT_EQ(getRandomBits(0, 1), 0x6e789e6aa1b965f4U);
}

TEST(Random, SpreadsRealsOverTheRange) {
  std::set<double> values = draw({2, 4});
  EXPECT_EQ(values.size(), 1000U);
  EXPECT_NEAR(*values.begin(), 2.01, 0.01);
  EXPECT_NEAR(*values.rbegin(), 3.99, 0.01);
}

TEST(Random, StepsIncludeBothEnds) {
  EXPECT_THAT(draw({-1, 1, 0.5}), ElementsAre(-1, -0.5, 0, 0.5, 1));
}

TEST(Random, SkipsZeroOnRequest) {
  EXPECT_THAT(draw({-2, 2, 1, true}), ElementsAre(-2, -1, 1, 2));
  EXPECT_THAT(draw({0, 2, 1, true}), ElementsAre(1, 2));
  EXPECT_THAT(draw({1, 2, 1, true}), ElementsAre(1, 2));
}
