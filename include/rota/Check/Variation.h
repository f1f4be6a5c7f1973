//===- Variation.h - Further inputs that a check tries ----------*- C++ -*-===//

#ifndef ROTA_CHECK_VARIATION_H
#define ROTA_CHECK_VARIATION_H

#include "rota/Check/Inputs.h"

namespace rota {

/// Inputs on which a kernel is compared with its payload.
struct Variation {
  enum class Kind : uint8_t {
    /// The inputs that the user asked for.
    Requested,
    /// Dynamic sizes at which loops are empty, run once or have no remainder.
    Sizes,
    /// Integers from all of their types' ranges.
    FullRange,
    /// Values of one sign, among which a stray zero is the maximum or minimum.
    Signs,
    /// Likewise for a stray bit, in a conjunction or a disjunction.
    Bits,
    Seed,
  };
  static constexpr size_t kNumKinds = 6;

  Kind kind;
  Inputs inputs;
  InputStyle style = {};

  bool isRequested() const { return kind == Kind::Requested; }

  /// The options that ask for these sizes or this seed, if they are not the
  /// requested ones.
  std::string getOptions() const;
};

/// The requested inputs, and then the variations that the user has left open.
std::vector<Variation> getVariations(const Inputs &requested);

} // namespace rota

#endif // ROTA_CHECK_VARIATION_H
