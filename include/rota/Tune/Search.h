//===- Search.h - Proposes candidates ---------------------------*- C++ -*-===//

#ifndef ROTA_TUNE_SEARCH_H
#define ROTA_TUNE_SEARCH_H

#include "rota/Tune/Space.h"

namespace rota::tuning {

/// Chooses which points of a space to try. It builds and measures nothing.
class Search {
public:
  /// `space` must outlive the result, and is the caller's to keep up to date.
  static std::unique_ptr<Search> create(Strategy strategy, const Space &space,
                                        uint64_t seed);
  /// How many points to ask for at a time: few, so that a model learns often.
  static constexpr size_t kLeastBatch = 8;

  virtual ~Search() = default;

  /// A point that is known to be sensible, such as that of the defaults.
  virtual void startFrom(const Point &point) {}

  /// `seconds` is absent for a trial that has no time.
  virtual void learn(const Point &point, std::optional<double> seconds) {}

  /// Up to `count` distinct points that are allowed, untried and not `pending`.
  /// None if no more can be found.
  llvm::Expected<std::vector<Point>> propose(size_t count,
                                             ArrayRef<Point> pending = {});

protected:
  Search(const Space &space, uint64_t seed) : space(space), dice(seed) {}

  /// Proposals that are still being gathered.
  class Batch {
  public:
    Batch(const Space &space, size_t capacity)
        : space(space), capacity(capacity) {}

    bool isFull() const { return points.size() >= capacity; }
    size_t getRoom() const { return capacity - points.size(); }

    /// Takes `point`, unless it is barred, or here already, or one too many.
    bool offer(const Point &point);

    std::vector<Point> points;

  private:
    const Space &space;
    size_t capacity;
  };

  /// What this leaves unfilled is drawn at random, or else taken from the grid.
  virtual llvm::Error fill(Batch &batch) = 0;

  void fillAtRandom(Batch &batch);
  void fillFromGrid(Batch &batch);

  const Space &space;
  Dice dice;

private:
  /// Every point of the grid before this one is barred.
  Point cursor;
  size_t cursorRank = 0;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_SEARCH_H
