//===- Comparison.cpp - Finds and reports differing elements --------------===//

#include "rota/Runtime/Comparison.h"

#include <algorithm>
#include <numeric>

using namespace rota;

std::vector<Slab> rota::getWholeSlabs(size_t count) {
  std::vector<Slab> slabs(count);
  for (unsigned output = 0; output < count; ++output)
    slabs[output].output = output;
  return slabs;
}

/// The root mean square of the finite elements. The largest magnitude is left
/// out, as it is often a stand-in for infinity that a mask has put there.
static double getTypicalMagnitude(const Tensor &tensor) {
  double largest = 0;
  for (size_t i = 0, size = tensor.size(); i < size; ++i)
    if (double magnitude = std::fabs(tensor.get(i)); std::isfinite(magnitude))
      largest = std::max(largest, magnitude);

  long double squares = 0, count = 0;
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    if (long double magnitude = std::fabs(tensor.get(i)); magnitude < largest) {
      squares += magnitude * magnitude;
      ++count;
    }
  }
  return count == 0 ? 0 : static_cast<double>(std::sqrt(squares / count));
}

/// The position in `whole` of the element at `index` in its slab `part`.
static size_t getWholeIndex(const Tensor &whole, const Tensor &part,
                            const Slab &slab, size_t index) {
  if (whole.size() == part.size())
    return index;
  const Extents &shape = whole.getShape();
  size_t inner = std::reduce(shape.begin() + slab.dimension + 1, shape.end(),
                             int64_t(1), std::multiplies());
  size_t run = inner * part.getShape()[slab.dimension];
  size_t stride = inner * shape[slab.dimension];
  return index / run * stride + slab.offset * inner + index % run;
}

/// By how much two floats differ beyond `allowed`: infinite if no tolerance
/// could make them match.
static double getExcess(double actual, double expected, double allowed) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected)))
    return 0;
  if (!std::isfinite(actual) || !std::isfinite(expected))
    return INFINITY;
  return std::fabs(actual - expected) - allowed;
}

void Comparison::compareSlab(unsigned slab) {
  const Tolerance &tolerance = tolerances[slab];
  unsigned output = slabs[slab].output;
  const Tensor &part = expected[slab].values, &whole = actual[output].values;
  bool isRounded = isFloat(part.getType());
  bool isFullyWritten = actual[output].unwritten.empty();
  if (isFullyWritten &&
      (!tolerance.comparesValues || part.getBytes() == whole.getBytes()))
    return;

  double typical = isRounded ? getTypicalMagnitude(part) : 0;
  for (size_t i = 0, size = part.size(); i < size; ++i) {
    size_t index = getWholeIndex(whole, part, slabs[slab], i);
    if (!expected[slab].hasValue(i) || actual[output].isSkipped(index))
      continue;
    double excess = INFINITY;
    if (!actual[output].isUnwritten(index)) {
      if (!tolerance.comparesValues || whole.getBits(index) == part.getBits(i))
        continue;
      if (double value = part.get(i); isRounded)
        excess =
            getExcess(whole.get(index), value,
                      tolerance.absolute +
                          tolerance.relative * (std::fabs(value) + typical));
      else if (tolerance.mayJump)
        excess = std::max(std::fabs(whole.get(index) - value), 1.0);
    }
    if (excess > 0)
      differences.push_back({output, index, slab, i, excess});
  }
}

Comparison::Comparison(std::span<const Output> actual,
                       std::span<const Output> expected,
                       std::span<const Slab> slabs,
                       std::span<const Tolerance> tolerances)
    : actual(actual), expected(expected), slabs(slabs), tolerances(tolerances) {
  for (unsigned slab = 0; slab < slabs.size(); ++slab)
    compareSlab(slab);

  // An unwritten element is wrong outside the sample too.
  if (std::ranges::all_of(
          expected, [](const Output &part) { return part.unwritten.empty(); }))
    for (unsigned output = 0; output < actual.size(); ++output)
      for (size_t i = 0; i < actual[output].unwritten.size(); ++i)
        if (actual[output].unwritten[i])
          differences.push_back({output, i, {}});

  // Slabs overlap where they cross.
  auto getPlace = [](const Difference &difference) {
    return std::pair(difference.output, difference.index);
  };
  std::ranges::sort(differences, {}, [&](const Difference &difference) {
    return std::pair(getPlace(difference), !difference.slab);
  });
  differences.erase(std::ranges::unique(differences, {}, getPlace).begin(),
                    differences.end());
}

size_t Comparison::countCompared() const {
  size_t count = 0;
  for (unsigned slab = 0; slab < slabs.size(); ++slab) {
    const Output &part = expected[slab], &whole = actual[slabs[slab].output];
    count += part.values.size();
    if (part.isComplete() && whole.skipped.empty())
      continue;
    for (size_t i = 0, size = part.values.size(); i < size; ++i)
      count -= !part.hasValue(i) ||
               whole.isSkipped(
                   getWholeIndex(whole.values, part.values, slabs[slab], i));
  }
  return count;
}

bool Comparison::mayBeRounding() const {
  return std::ranges::all_of(differences, [](const Difference &difference) {
    return std::isfinite(difference.excess);
  });
}

static double getDistance(const Tensor &a, const Tensor &b, size_t index) {
  double distance = std::fabs(a.get(index) - b.get(index));
  return std::isfinite(distance) ? distance : 0;
}

/// The upper quartile of the distances between two tensors' elements.
static double getTypicalDistance(const Tensor &a, const Tensor &b) {
  std::vector<double> distances(a.size());
  for (size_t i = 0; i < distances.size(); ++i)
    distances[i] = getDistance(a, b, i);
  if (distances.empty())
    return 0;
  auto quartile = distances.begin() + (distances.size() - 1) * 3 / 4;
  std::nth_element(distances.begin(), quartile, distances.end());
  return *quartile;
}

/// Whether `nearby` has gone most of the way from the reference to the kernel.
bool Comparison::jumpsAlike(const Difference &difference,
                            const Tensor &nearby) const {
  double value = actual[difference.output].values.get(difference.index);
  return tolerances[*difference.slab].mayJump &&
         std::fabs(value - nearby.get(difference.slabIndex)) <
             difference.excess / 4;
}

void Comparison::allowSensitivity(std::span<const Output> nearby,
                                  double factor) {
  // One element may move little by chance, so its neighbours speak for it too.
  std::vector<double> typical;
  for (size_t slab = 0; slab < slabs.size(); ++slab) {
    const Tensor &part = expected[slab].values, &moved = nearby[slab].values;
    if (part.getShape() != moved.getShape())
      return;
    typical.push_back(getTypicalDistance(part, moved));
  }
  std::erase_if(differences, [&](const Difference &difference) {
    if (!difference.slab)
      return false;
    unsigned slab = *difference.slab;
    double distance = getDistance(expected[slab].values, nearby[slab].values,
                                  difference.slabIndex);
    return difference.excess <= factor * std::max(distance, typical[slab]) ||
           jumpsAlike(difference, nearby[slab].values);
  });
}

void Comparison::describe(std::ostream &os,
                          const Difference &difference) const {
  const Output &output = actual[difference.output];
  os << "\n  " << formatIndex(difference.index, output.values.getShape())
     << ": ";
  if (output.isUnwritten(difference.index))
    os << "never written";
  else
    os << "got " << output.values.format(difference.index);
  if (difference.slab)
    os << ", expected "
       << expected[*difference.slab].values.format(difference.slabIndex);
}

std::vector<std::string> Comparison::report(std::span<const Parameter> outputs,
                                            std::string_view reference,
                                            std::string_view inputs) const {
  constexpr size_t kMaxShown = 5;
  std::vector<std::string> messages;
  for (unsigned output = 0; output < actual.size(); ++output) {
    auto first = std::ranges::find(differences, output, &Difference::output);
    size_t count = std::ranges::count(differences, output, &Difference::output);
    if (count == 0)
      continue;
    bool hasSkippedBlocks = !actual[output].skipped.empty();
    bool isSampled = hasSkippedBlocks || expected.size() != actual.size();
    std::ostringstream os;
    os << "mismatch: '" << outputs[output].name << "' differs from "
       << reference << " in " << (isSampled ? "at least " : "") << count
       << " of " << actual[output].values.size() << " elements, on " << inputs;
    for (size_t i = 0; i < std::min(count, kMaxShown); ++i)
      describe(os, first[i]);
    if (hasSkippedBlocks)
      os << "\n  only a sample of the blocks ran; if several blocks add to one "
            "element, use --sample=never";
    messages.push_back(os.str());
  }
  return messages;
}
