//===- Space.cpp - The candidates for one kernel --------------------------===//

#include "rota/Tune/Space.h"

#include "rota/Runtime/Random.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using namespace rota::tuning;

Space::Space(std::vector<Dimension> dimensions,
             std::vector<Constraint> constraints)
    : dimensions(std::move(dimensions)), constraints(std::move(constraints)) {}

std::optional<unsigned> Space::findDimension(StringRef knob) const {
  for (auto [index, dimension] : llvm::enumerate(dimensions))
    if (dimension.getName() == knob)
      return index;
  return std::nullopt;
}

void Space::noteReached(ArrayRef<KnobSetting> knobs) {
  for (const KnobSetting &knob : knobs)
    if (std::optional<unsigned> index = findDimension(knob.name);
        index && !llvm::is_contained(reached, *index))
      reached.insert(llvm::lower_bound(reached, *index), *index);
}

double Space::countPoints() const {
  double count = 1;
  for (unsigned index : reached)
    count *= static_cast<double>(dimensions[index].size());
  return count;
}

std::optional<Point> Space::locate(const Trial &trial) const {
  Point point(dimensions.size(), kUnreached);
  for (const KnobSetting &knob : trial.knobs) {
    std::optional<unsigned> index = findDimension(knob.name);
    std::optional<uint64_t> option =
        index ? dimensions[*index].findValue(knob.value) : std::nullopt;
    if (index && option)
      point[*index] = *option;
    else if (index || knob.isChosen)
      return std::nullopt;
  }
  return point;
}

Point Space::findNearest(const Trial &trial) const {
  Point point(dimensions.size());
  for (const KnobSetting &knob : trial.knobs)
    if (std::optional<unsigned> index = findDimension(knob.name))
      point[*index] = dimensions[*index].findNearest(knob.value);
  return point;
}

KnobChoice Space::getChoice(const Point &point) const {
  KnobChoice choice;
  for (auto [dimension, option] : llvm::zip_equal(dimensions, point))
    choice[dimension.getName().str()] = dimension.getValue(option);
  return choice;
}

static uint64_t hashOnPath(const Point &point,
                           const llvm::SmallBitVector &path) {
  uint64_t hash = 0;
  for (unsigned index : path.set_bits())
    hash = getRandomBits(getRandomBits(hash, index), point[index]);
  // A DenseSet keeps the largest keys for itself.
  return hash >> 1;
}

void Space::markTried(const Point &point) {
  llvm::SmallBitVector path(dimensions.size());
  for (auto [index, option] : llvm::enumerate(point))
    path[index] = option != kUnreached;
  if (!llvm::is_contained(paths, path))
    paths.push_back(path);
  tried.insert(hashOnPath(point, path));
}

std::optional<std::string> Space::getValue(const Point &point,
                                           StringRef knob) const {
  std::optional<unsigned> index = findDimension(knob);
  if (!index || !llvm::is_contained(reached, *index) ||
      point[*index] == kUnreached)
    return std::nullopt;
  return dimensions[*index].getValue(point[*index]);
}

size_t Space::countHeld(const Point &point) const {
  auto isBroken = [&](const Constraint &constraint) {
    return !constraint.holds(
        [&](StringRef knob) { return getValue(point, knob); });
  };
  return llvm::find_if(constraints, isBroken) - constraints.begin();
}

unsigned Space::getPrefix(const Constraint &constraint) const {
  unsigned prefix = 0;
  for (StringRef knob : constraint.getKnobs())
    prefix = std::max(prefix, findDimension(knob).value_or(0) + 1);
  return prefix;
}

const llvm::SmallBitVector *Space::findTried(const Point &point) const {
  for (const llvm::SmallBitVector &path : paths)
    if (tried.contains(hashOnPath(point, path)))
      return &path;
  return nullptr;
}

std::optional<unsigned> Space::findBar(const Point &point) const {
  if (const llvm::SmallBitVector *path = findTried(point))
    return path->find_last() + 1;
  if (size_t held = countHeld(point); held < constraints.size())
    return getPrefix(constraints[held]);
  return std::nullopt;
}

bool Space::advance(Point &point, unsigned prefix) const {
  for (unsigned index : llvm::reverse(reached)) {
    if (index < prefix && ++point[index] < dimensions[index].size())
      return true;
    point[index] = 0;
  }
  return false;
}

Point Space::draw(Dice &dice) const {
  Point point;
  for (const Dimension &dimension : dimensions)
    point.push_back(dimension.draw(dice));
  return point;
}

const Constraint *Space::findBroken(ArrayRef<KnobSetting> knobs) const {
  auto getValue = [&](StringRef name) -> std::optional<std::string> {
    for (const KnobSetting &knob : knobs)
      if (knob.name == name && !knob.value.empty())
        return knob.value;
    return std::nullopt;
  };
  for (const Constraint &constraint : constraints)
    if (!constraint.holds(getValue))
      return &constraint;
  return nullptr;
}

LogicalResult Space::checkNotEmpty(const SweepSource &source) const {
  constexpr unsigned kMaxTries = 1 << 18;
  size_t mostHeld = 0;
  Point best(dimensions.size()), walker = best;
  Dice dice(/*seed=*/0);
  bool hasSeenAll = false;
  // Draws find what lies late in a large grid, and the walk ends a small one.
  for (unsigned tries = 0; tries < kMaxTries && !hasSeenAll; ++tries) {
    for (const Point &point : {draw(dice), walker}) {
      size_t held = countHeld(point);
      if (held == constraints.size())
        return success();
      if (held > mostHeld)
        std::tie(mostHeld, best) = std::pair(held, point);
    }
    hasSeenAll = !advance(walker, getPrefix(constraints[countHeld(walker)]));
  }

  const Constraint &culprit = constraints[mostHeld];
  std::string message = llvm::formatv(
      "the space is empty: no {0} satisfies the constraint \"{1}\"{2}",
      hasSeenAll ? "point" : "point of half a million that were tried",
      culprit.getText().value, mostHeld ? " and those before it" : "");
  if (llvm::Error error =
          culprit.evaluate([&](StringRef knob) { return getValue(best, knob); })
              .takeError())
    message += ": " + toString(std::move(error));
  return source.emitError(culprit.getText().place, message);
}
