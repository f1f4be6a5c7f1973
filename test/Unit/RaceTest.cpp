//===- RaceTest.cpp - When a challenger replaces the default --------------===//

#include "rota/Runtime/Race.h"
#include "rota/Runtime/Random.h"

#include <gtest/gtest.h>

using namespace rota;

namespace {
/// Entrants of the given speeds, on a machine that drifts and is noisy.
RaceResult raceNoisily(std::vector<double> seconds, uint64_t seed,
                       bool firstIsDefault = true) {
  uint64_t turns = 0;
  return *race(
      seconds.size(), firstIsDefault, [&](size_t entrant) -> Result<double> {
        double noise =
            static_cast<double>(getRandomBits(seed, ++turns) % 1000) * 1e-4;
        return seconds[entrant] * (1 + noise) *
               (2 - static_cast<double>(turns) * 0.01);
      });
}

TEST(Race, DefaultStaysAmongEquals) {
  unsigned upsets = 0;
  for (uint64_t seed = 0; seed < 200; ++seed)
    upsets += raceNoisily({1, 1, 1, 1, 1}, seed).winner != 0;
  EXPECT_LE(upsets, 4U);
}

TEST(Race, ClearGainWins) {
  for (uint64_t seed = 0; seed < 200; ++seed)
    EXPECT_EQ(raceNoisily({1, 1.1, 0.8, 1}, seed).winner, 2U);
}

TEST(Race, TinyGainDoesNot) {
  Result<RaceResult> result =
      race(2, /*firstIsDefault=*/true, [](size_t entrant) -> Result<double> {
        return entrant ? 0.999 : 1;
      });
  EXPECT_EQ(result->wins, result->rounds);
  EXPECT_EQ(result->winner, 0U);
}

TEST(Race, WithoutDefaultTheFastestWins) {
  RaceResult result =
      raceNoisily({1, 0.8}, /*seed=*/0, /*firstIsDefault=*/false);
  EXPECT_EQ(result.winner, 1U);
  EXPECT_EQ(result.rounds, 0);
}
} // namespace
