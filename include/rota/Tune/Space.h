//===- Space.h - The candidates for one kernel ------------------*- C++ -*-===//

#ifndef ROTA_TUNE_SPACE_H
#define ROTA_TUNE_SPACE_H

#include "rota/Tune/Constraint.h"
#include "rota/Tune/Dimension.h"
#include "rota/Tune/Trial.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallBitVector.h"

namespace rota::tuning {

/// An option for each dimension.
using Point = SmallVector<uint64_t, 8>;

/// The sweep's knobs and constraints, as they apply to one kernel, and the part
/// of them that has been tried. It is never listed.
///
/// Which knobs a kernel reaches may depend on the values of others. A run that
/// never reached a knob would have gone the same way with any value of it, so
/// each trial covers all the points that agree with it on what it reached.
class Space {
public:
  /// In the point of a trial, a knob that it did not reach.
  static constexpr uint64_t kUnreached = UINT64_MAX;

  Space(std::vector<Dimension> dimensions, std::vector<Constraint> constraints);

  ArrayRef<Dimension> getDimensions() const { return dimensions; }
  ArrayRef<Constraint> getConstraints() const { return constraints; }

  /// The dimensions that some run has reached. The others do not count.
  ArrayRef<unsigned> getReached() const { return reached; }
  void noteReached(ArrayRef<KnobSetting> knobs);

  /// An upper bound, as far as the reached dimensions tell.
  double countPoints() const;

  /// Nothing for a trial that this sweep would not have made.
  std::optional<Point> locate(const Trial &trial) const;
  Point findNearest(const Trial &trial) const;
  KnobChoice getChoice(const Point &point) const;

  void markTried(const Point &point);
  bool isTried(const Point &point) const { return findTried(point); }

  /// Nothing if `point` is allowed and untried. Otherwise, all points that
  /// agree with it in this many leading dimensions are barred too.
  std::optional<unsigned> findBar(const Point &point) const;

  /// Moves on to the next point that differs in the first `prefix` dimensions,
  /// in the order of a grid. False if there is none.
  bool advance(Point &point, unsigned prefix) const;

  Point draw(Dice &dice) const;

  /// Fails, with the constraint that leaves no point, if the space looks empty.
  LogicalResult checkNotEmpty(const SweepSource &source) const;

  /// The first constraint that the knobs of a run have broken, or null.
  const Constraint *findBroken(ArrayRef<KnobSetting> knobs) const;

private:
  std::optional<unsigned> findDimension(StringRef knob) const;
  std::optional<std::string> getValue(const Point &point, StringRef knob) const;
  /// The path of a trial that covers `point`, or null.
  const llvm::SmallBitVector *findTried(const Point &point) const;
  /// The number of leading constraints that hold.
  size_t countHeld(const Point &point) const;
  /// How many leading dimensions decide whether the constraint holds.
  unsigned getPrefix(const Constraint &constraint) const;

  std::vector<Dimension> dimensions;
  std::vector<Constraint> constraints;
  SmallVector<unsigned> reached;
  /// The distinct sets of dimensions that trials have reached.
  std::vector<llvm::SmallBitVector> paths;
  /// For each trial, a hash of its options on its path.
  DenseSet<uint64_t> tried;
};

} // namespace rota::tuning

#endif // ROTA_TUNE_SPACE_H
