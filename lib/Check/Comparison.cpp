//===- Comparison.cpp - Finds and reports differing elements --------------===//

#include "Comparison.h"

#include "mlir/IR/Diagnostics.h"

using namespace rota;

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
  size_t inner = llvm::product_of(
      ArrayRef(whole.getShape()).drop_front(slab.dimension + 1));
  size_t run = inner * part.getShape()[slab.dimension];
  size_t stride = inner * whole.getShape()[slab.dimension];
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
    // The payload itself leaves this element undefined.
    if (expected[slab].isUnwritten(i))
      continue;
    size_t index = getWholeIndex(whole, part, slabs[slab], i);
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

Comparison::Comparison(ArrayRef<Output> actual, ArrayRef<Output> expected,
                       ArrayRef<Slab> slabs, ArrayRef<Tolerance> tolerances)
    : actual(actual), expected(expected), slabs(slabs), tolerances(tolerances) {
  for (unsigned slab = 0; slab < slabs.size(); ++slab)
    compareSlab(slab);

  // An unwritten element is wrong outside the sample too.
  if (llvm::all_of(expected,
                   [](const Output &part) { return part.unwritten.empty(); }))
    for (auto [output, whole] : llvm::enumerate(actual))
      for (unsigned index : whole.unwritten.set_bits())
        differences.push_back({static_cast<unsigned>(output), index, {}});

  // Slabs overlap where they cross.
  auto getPlace = [](const Difference &difference) {
    return std::pair(difference.output, difference.index);
  };
  llvm::sort(differences, [&](const Difference &a, const Difference &b) {
    return std::pair(getPlace(a), !a.slab) < std::pair(getPlace(b), !b.slab);
  });
  differences.erase(llvm::unique(differences,
                                 [&](const Difference &a, const Difference &b) {
                                   return getPlace(a) == getPlace(b);
                                 }),
                    differences.end());
}

bool Comparison::mayBeRounding() const {
  return llvm::all_of(differences, [](const Difference &difference) {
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
  for (auto [index, distance] : llvm::enumerate(distances))
    distance = getDistance(a, b, index);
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

void Comparison::allowSensitivity(ArrayRef<Output> nearby, double factor) {
  // One element may move little by chance, so its neighbours speak for it too.
  SmallVector<double> typical;
  for (auto [part, moved] : llvm::zip_equal(expected, nearby)) {
    if (part.values.getShape() != moved.values.getShape())
      return;
    typical.push_back(getTypicalDistance(part.values, moved.values));
  }
  llvm::erase_if(differences, [&](const Difference &difference) {
    if (!difference.slab)
      return false;
    unsigned slab = *difference.slab;
    double distance = getDistance(expected[slab].values, nearby[slab].values,
                                  difference.slabIndex);
    return difference.excess <= factor * std::max(distance, typical[slab]) ||
           jumpsAlike(difference, nearby[slab].values);
  });
}

void Comparison::describe(raw_ostream &os, const Difference &difference) const {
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

void Comparison::report(Location location, ArrayRef<Parameter> outputs,
                        StringRef inputs) const {
  constexpr size_t kMaxShown = 5;
  for (ArrayRef<Difference> rest = differences; !rest.empty();) {
    unsigned output = rest.front().output;
    ArrayRef<Difference> own = rest.take_while(
        [&](const Difference &other) { return other.output == output; });
    rest = rest.drop_front(own.size());

    std::string first;
    llvm::raw_string_ostream os(first);
    for (const Difference &difference : own.take_front(kMaxShown))
      describe(os, difference);
    bool isSampled = expected.size() != actual.size();
    emitError(location) << "mismatch: '" << outputs[output].name
                        << "' differs from the unscheduled payload in "
                        << (isSampled ? "at least " : "") << own.size()
                        << " of " << actual[output].values.size()
                        << " elements, on " << inputs << first;
  }
}
