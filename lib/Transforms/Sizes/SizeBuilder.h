//===- SizeBuilder.h - Arithmetic and checks on sizes -----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_SIZES_SIZEBUILDER_H
#define ROTA_TRANSFORMS_SIZES_SIZEBUILDER_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace rota {

/// What the size function knows of a payload value: each size of a shaped one,
/// or the value of a scalar. A null entry is one that depends on the data.
using Facts = SmallVector<Value, 4>;

/// Builds the size function, and maps payload values to their facts. Arithmetic
/// on an unknown gives an unknown, and a check on one is left out.
class SizeBuilder : public ImplicitLocOpBuilder {
public:
  using Predicate = arith::CmpIPredicate;

  SizeBuilder(Location loc, Block *entry);

  Facts getFacts(Value payloadValue);
  Value getScalar(OpFoldResult payloadValue);
  Facts getScalars(ArrayRef<OpFoldResult> payloadValues);
  bool hasFacts(Value payloadValue) const {
    return facts.contains(payloadValue);
  }
  /// Also checks `known` against the sizes that the value's type states.
  void setFacts(Value payloadValue, Facts known);
  void forget(Value payloadValue) { facts.erase(payloadValue); }

  Value getConstant(int64_t value);

  template <typename OpTy>
  Value compute(Value lhs, Value rhs) {
    return lhs && rhs ? createOrFold<OpTy>(lhs, rhs) : Value();
  }
  Value compare(Predicate predicate, Value lhs, Value rhs);
  Value multiplyAll(ArrayRef<Value> factors);

  void require(Predicate predicate, Value lhs, Value rhs);
  void requireEqual(ArrayRef<Value> lhs, ArrayRef<Value> rhs);
  void requireNonNegative(ArrayRef<Value> sizes);
  void requireInBounds(Value index, Value size);

  /// Makes the checks that `buildChecks` builds apply only if `condition`
  /// holds.
  void checkIf(Value condition, function_ref<void()> buildChecks);

  /// Whether two sizes are equal in every call that passes the checks so far.
  bool isSame(Value lhs, Value rhs);
  /// The constant that `size` equals in every such call, if there is one.
  std::optional<int64_t> getRequiredSize(Value size);

  /// Off for code that may not run, for all that the sizes tell.
  bool isChecking = true;

private:
  Value unique(Value size);

  Block *entry;
  DenseMap<Value, Facts> facts;
  std::map<int64_t, Value> constants;
  llvm::EquivalenceClasses<Value> equalSizes;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_SIZES_SIZEBUILDER_H
