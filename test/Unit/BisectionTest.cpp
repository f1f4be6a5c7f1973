//===- BisectionTest.cpp - Tests of the search for a wrong state ----------===//

#include "rota/Support/Bisection.h"

#include <gmock/gmock.h>

using namespace rota;
using Finding = Bisection::Finding;

/// Runs the search to its end, and returns the states that it tried.
static std::vector<size_t> search(Bisection &bisection,
                                  function_ref<Finding(size_t)> judge) {
  std::vector<size_t> tried;
  while (std::optional<size_t> state = bisection.chooseState()) {
    tried.push_back(*state);
    bisection.record(*state, judge(*state));
  }
  return tried;
}

TEST(Bisection, FindsEveryFirstWrongStateInFewTries) {
  for (size_t wrong = 0; wrong <= 100; ++wrong) {
    Bisection bisection(std::vector<unsigned>(100));
    std::vector<size_t> tried = search(bisection, [&](size_t state) {
      return state < wrong ? Finding::Right : Finding::Wrong;
    });
    EXPECT_EQ(bisection.getFirstSuspect(), wrong);
    EXPECT_EQ(bisection.getFirstWrong(), wrong);
    EXPECT_LE(tried.size(), 7U);
  }
}

TEST(Bisection, LeavesALongRunOfUnknownStatesQuickly) {
  Bisection bisection(std::vector<unsigned>(1000));
  std::vector<size_t> tried = search(bisection, [](size_t state) {
    if (state >= 200 && state < 900)
      return Finding::Unknown;
    return state < 100 ? Finding::Right : Finding::Wrong;
  });
  EXPECT_EQ(bisection.getFirstWrong(), 100U);
  EXPECT_LE(tried.size(), 16U);
}

TEST(Bisection, EndsWithARangeWhereStatesAreUnknown) {
  Bisection bisection(std::vector<unsigned>(10));
  search(bisection, [](size_t state) {
    if (state == 4 || state == 5)
      return Finding::Unknown;
    return state < 4 ? Finding::Right : Finding::Wrong;
  });
  EXPECT_EQ(bisection.getFirstSuspect(), 4U);
  EXPECT_EQ(bisection.getFirstWrong(), 6U);
}

TEST(Bisection, IgnoresAPassingFaultBetweenStatesOfALowerRank) {
  Bisection bisection({1, 1, 1, 1, 1, 0, 1});
  std::vector<size_t> tried = search(bisection, [](size_t state) {
    return state == 3 ? Finding::Wrong : Finding::Right;
  });
  EXPECT_THAT(tried, testing::ElementsAre(5, 6));
  EXPECT_EQ(bisection.getFirstWrong(), 7U);
}
