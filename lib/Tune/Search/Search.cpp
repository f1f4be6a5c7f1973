//===- Search.cpp - Proposes candidates -----------------------------------===//

#include "rota/Tune/Search.h"

#include "ModelSearch.h"

using namespace rota;
using namespace rota::tuning;

bool Search::Batch::offer(const Point &point) {
  auto isSame = [&](const Point &other) {
    return llvm::all_of(space.getReached(), [&](unsigned index) {
      return other[index] == point[index];
    });
  };
  if (isFull() || space.findBar(point) || llvm::any_of(points, isSame))
    return false;
  points.push_back(point);
  return true;
}

void Search::fillAtRandom(Batch &batch) {
  // Tight constraints need many draws, but a small space soon has no more.
  double maxDraws = std::min(8 * space.countPoints(), 0x1p18);
  for (unsigned draws = 0; draws < maxDraws && !batch.isFull(); ++draws)
    batch.offer(space.draw(dice));
}

void Search::fillFromGrid(Batch &batch) {
  constexpr unsigned kMaxSteps = 1 << 20;
  // A knob that has come to light makes it another grid.
  if (std::exchange(cursorRank, space.getReached().size()) != cursorRank ||
      cursor.empty())
    cursor.assign(space.getDimensions().size(), 0);

  Point point = cursor;
  bool isAtCursor = true;
  for (unsigned steps = 0; steps < kMaxSteps && !batch.isFull(); ++steps) {
    std::optional<unsigned> bar = space.findBar(point);
    if (isAtCursor)
      cursor = point;
    if (!bar) {
      batch.offer(point);
      isAtCursor = false;
    }
    if (!space.advance(point, bar.value_or(point.size())))
      return;
  }
}

llvm::Expected<std::vector<Point>> Search::propose(size_t count,
                                                   ArrayRef<Point> pending) {
  Batch batch(space, pending.size() + count);
  batch.points = pending;
  if (llvm::Error error = fill(batch))
    return error;
  fillAtRandom(batch);
  fillFromGrid(batch);
  return ArrayRef(batch.points).drop_front(pending.size()).vec();
}

namespace {
struct GridSearch : Search {
  GridSearch(const Space &space, uint64_t seed) : Search(space, seed) {}

  llvm::Error fill(Batch &batch) override {
    fillFromGrid(batch);
    return llvm::Error::success();
  }
};

struct RandomSearch : Search {
  RandomSearch(const Space &space, uint64_t seed) : Search(space, seed) {}

  llvm::Error fill(Batch &) override { return llvm::Error::success(); }
};
} // namespace

std::unique_ptr<Search> Search::create(Strategy strategy, const Space &space,
                                       uint64_t seed) {
  switch (strategy) {
  case Strategy::Grid:
    return std::make_unique<GridSearch>(space, seed);
  case Strategy::Random:
    return std::make_unique<RandomSearch>(space, seed);
  case Strategy::Model:
    return createModelSearch(space, seed);
  }
  llvm_unreachable("unknown strategy");
}
