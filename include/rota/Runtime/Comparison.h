//===- Comparison.h - Finds and reports differing elements ------*- C++ -*-===//

#ifndef ROTA_RUNTIME_COMPARISON_H
#define ROTA_RUNTIME_COMPARISON_H

#include "rota/Runtime/Execution.h"

#include <cmath>

namespace rota {

/// Where one output of the reference lies in an output of the function. It
/// starts at `offset` in `dimension`, and spans all other dimensions.
struct Slab {
  unsigned output = 0;
  unsigned dimension = 0;
  int64_t offset = 0;
};

/// A slab for each of `count` outputs, which holds all of it.
std::vector<Slab> getWholeSlabs(size_t count);

/// A float may differ from its reference r by `absolute` plus `relative` times
/// the sum of |r| and the typical magnitude in its output. A NaN matches only a
/// NaN, an infinity only itself, and an integer only itself.
struct Tolerance {
  double relative = 0, absolute = 0;
  /// False where the reference says nothing of the values.
  bool comparesValues = true;
  /// Whether a rounding error may tip the result over to a distant value.
  bool mayJump = false;
};

class Comparison {
public:
  /// `expected` and `tolerances` have an entry for each of `slabs`.
  Comparison(std::span<const Output> actual, std::span<const Output> expected,
             std::span<const Slab> slabs,
             std::span<const Tolerance> tolerances);

  bool isMatch() const { return differences.empty(); }

  size_t getDifferenceCount() const { return differences.size(); }

  /// How many elements have a value on both sides, or lack one wrongly.
  size_t countCompared() const;

  /// Whether every difference is between finite floats, or may be a jump.
  bool mayBeRounding() const;

  /// Allows each float a further `factor` times the distance between its
  /// reference and its value in `nearby`, a reference for other inputs. Also
  /// allows a jump that `nearby` makes too.
  void allowSensitivity(std::span<const Output> nearby, double factor);

  /// An error message for each output that differs from `reference`, such as
  /// "the unscheduled payload", on `inputs`, such as "random inputs".
  std::vector<std::string> report(std::span<const Parameter> outputs,
                                  std::string_view reference,
                                  std::string_view inputs) const;

private:
  struct Difference {
    /// The element's place in `actual`.
    unsigned output;
    size_t index;
    /// Its place in `expected`, unless it is unwritten and outside the sample.
    std::optional<unsigned> slab;
    size_t slabIndex = 0;
    /// By how much it exceeds its tolerance; infinite if rounding is no excuse.
    double excess = INFINITY;
  };

  void compareSlab(unsigned slab);
  bool jumpsAlike(const Difference &difference, const Tensor &nearby) const;
  void describe(std::ostream &os, const Difference &difference) const;

  std::span<const Output> actual, expected;
  std::span<const Slab> slabs;
  std::span<const Tolerance> tolerances;
  std::vector<Difference> differences;
};

} // namespace rota

#endif // ROTA_RUNTIME_COMPARISON_H
