//===- Sizes.h - Chooses a function's dynamic sizes -------------*- C++ -*-===//

#ifndef ROTA_CHECK_SIZES_H
#define ROTA_CHECK_SIZES_H

#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Runtime/Requests.h"

namespace rota {

/// The shapes of a function's arguments, while they become known. Setting one
/// size also sets those that must equal it.
class Sizes {
public:
  Sizes(func::FuncOp function, const FunctionInterface &interface);

  /// These diagnose a shape that does not fit, or contradicts an earlier one.
  LogicalResult set(unsigned argument, const Extents &shape);
  LogicalResult set(ArrayRef<ShapeRequest> requests);

  bool isComplete() const;

  /// A size that is not known is `Parameter::kDynamic`.
  std::vector<Extents> getShapes() const;

  /// Ways to fill in the sizes that are not known, the most telling first.
  std::vector<std::vector<Extents>> getCompletions() const;

  /// Ways to fill them in with sizes so small that many trials cost little.
  std::vector<std::vector<Extents>> getSmallCompletions() const;

  /// Copies of `completion` with each unknown size, and with all, at 0 and 1,
  /// and one with all at a power of two.
  std::vector<std::vector<Extents>>
  getEdgeCases(ArrayRef<Extents> completion) const;

private:
  /// What is known of some dimensions that must be equal.
  struct Choice {
    int64_t size = Parameter::kDynamic;
    /// The dimension that the user gave it for; null if the payload fixes it.
    const DynamicDimension *source = nullptr;
  };

  FailureOr<unsigned> findArgument(StringRef nameOrIndex) const;
  bool isKnown(unsigned argument) const;
  /// Gives each unknown size the value that `invent` returns for the first
  /// dimension that has it.
  std::vector<Extents>
  complete(function_ref<int64_t(const DynamicDimension &)> invent) const;

  mutable func::FuncOp function;
  ArrayRef<Parameter> arguments;
  ArrayRef<DynamicDimension> dimensions;
  /// Indexed by `DynamicDimension::sameAs`.
  std::vector<Choice> choices;
};

} // namespace rota

#endif // ROTA_CHECK_SIZES_H
