//===- Comparison.h - Finds and reports differing elements ------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_COMPARISON_H
#define ROTA_LIB_CHECK_COMPARISON_H

#include "Execution.h"
#include "Sample.h"

#include <cmath>

namespace rota {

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
  Comparison(ArrayRef<Output> actual, ArrayRef<Output> expected,
             ArrayRef<Slab> slabs, ArrayRef<Tolerance> tolerances);

  bool isMatch() const { return differences.empty(); }

  size_t getDifferenceCount() const { return differences.size(); }

  /// Whether every difference is between finite floats, or may be a jump.
  bool mayBeRounding() const;

  /// Allows each float a further `factor` times the distance between its
  /// reference and its value in `nearby`, a reference for other inputs. Also
  /// allows a jump that `nearby` makes too.
  void allowSensitivity(ArrayRef<Output> nearby, double factor);

  /// Emits an error for each output that differs.
  void report(Location location, ArrayRef<Parameter> outputs,
              StringRef inputs) const;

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
  void describe(raw_ostream &os, const Difference &difference) const;

  ArrayRef<Output> actual, expected;
  ArrayRef<Slab> slabs;
  ArrayRef<Tolerance> tolerances;
  std::vector<Difference> differences;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_COMPARISON_H
