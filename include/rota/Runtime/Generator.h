//===- Generator.h - Makes up a kernel's arguments --------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_GENERATOR_H
#define ROTA_RUNTIME_GENERATOR_H

#include "rota/Runtime/Random.h"
#include "rota/Runtime/Signature.h"

namespace rota {

/// Uses of an argument's elements that an arbitrary value would break.
struct ArgumentUses {
  /// They index dimensions as they are; this is the size of the smallest.
  std::optional<int64_t> tableSize;
  /// They become an index, a size or a bound in some other way.
  bool isIndex = false;
  bool isIntegerDivisor = false;
  bool isShiftCount = false;
  /// They are converted from floats to unsigned integers.
  bool isUnsigned = false;
  /// They are integers that bound a loop, must not overflow, or become floats.
  bool mustBeSmall = false;

  /// Whether any integer will do.
  bool allowsFullRange() const {
    return !tableSize && !isIndex && !isIntegerDivisor && !isShiftCount &&
           !mustBeSmall;
  }
};

enum class Integers : uint8_t { Bounded, FullRange, FewBitsSet, MostBitsSet };

/// What generated arguments look like, where their uses allow it.
struct InputStyle {
  Distribution floats = {};
  /// The largest magnitude of an integer.
  double integerBound = 1000;
  /// All but the first of these ignore that bound.
  Integers integers = Integers::Bounded;
  /// If set, each argument has one sign: negative where the bit is set that has
  /// the argument's number, modulo `kSignBits`.
  std::optional<unsigned> signs = std::nullopt;
  static constexpr unsigned kSignBits = 3;
  /// The positions in an array of floats are dealt into `parts` hands. Only
  /// hand `part` is nonzero.
  unsigned parts = 1, part = 0;
  /// Styles that differ in this draw unrelated values.
  unsigned draw = 0;
};

/// The same seed gives the same arguments on every machine.
struct Generator {
  const Signature &signature;
  /// The shape of each argument.
  std::span<const Extents> shapes;
  uint64_t seed;

  /// An integer scalar that sizes may depend on is the same in every style.
  Result<Tensor> generate(unsigned argument, const ArgumentUses &uses = {},
                          const InputStyle &style = {}) const;
};

} // namespace rota

#endif // ROTA_RUNTIME_GENERATOR_H
