//===- Scenario.h - One run that the payload may see ------------*- C++ -*-===//
//
// To fail to prove a step right is no reason to refuse it. So these guards look
// for a witness instead: inputs and an iteration at which the step goes wrong.
// A scenario holds such a choice, and folds the payload's values under it. What
// it cannot fold is unknown, and an unknown is never a witness.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCENARIO_H
#define ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCENARIO_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/Error.h"

namespace rota {

/// What a caller passes to a public function. What is left out is unknown.
struct SampleInputs {
  /// Every dynamic size, and every index argument.
  std::optional<int64_t> size = std::nullopt;
  /// Every element of the arguments at even positions, and at odd ones.
  std::optional<std::array<double, 2>> elements = std::nullopt;

  /// Fills many tiles, and leaves the last one ragged.
  static constexpr int64_t kLargePrime = 100003;
};

/// `number` as a float or an integer of `type`, or null for another type.
TypedAttr getSample(Type type, double number);

/// The values of one induction variable.
struct Iterations {
  int64_t first, step, count;

  int64_t operator[](int64_t number) const { return first + number * step; }
};

class Scenario {
public:
  explicit Scenario(SampleInputs inputs = {}) : inputs(inputs) {}

  /// A null `constant` makes `value` unknown.
  void bind(Value value, Attribute constant);
  void bindIndex(Value value, int64_t index);
  /// Binds each `linalg.index` of `op` along `loop`.
  void bindLoop(linalg::LinalgOp op, unsigned loop, int64_t index);

  /// Null or nothing stands for unknown.
  Attribute evaluate(Value value);
  std::optional<int64_t> evaluateIndex(OpFoldResult index);
  std::optional<SmallVector<int64_t>>
  evaluateIndices(ArrayRef<OpFoldResult> indices);
  std::optional<int64_t> getSize(Value shaped, unsigned dim);
  std::optional<int64_t> getLoopSize(linalg::LinalgOp op, unsigned loop);
  std::optional<Iterations> getIterations(LoopLikeOpInterface loop,
                                          unsigned dim = 0);
  /// What `reader` finds in the elements of `shaped`, or in a scalar.
  Attribute getElement(Value shaped, Operation *reader);

  /// Whether other inputs might have given other answers so far.
  bool usedInputs() const { return hasUsedInputs; }

  SampleInputs inputs;

private:
  Attribute compute(Value value);
  Attribute fold(OpResult result);
  Attribute computeElement(Value shaped, Operation *reader);
  Attribute getInputElement(BlockArgument argument);

  DenseMap<Value, Attribute> bound;
  DenseMap<Value, Attribute> computed;
  unsigned depth = 0;
  bool hasUsedInputs = false;
};

/// Calls `check` with scenarios that reach `op`, in the first and the last
/// iterations of the loops around it, until one returns a refusal.
llvm::Error checkVisits(Operation *op, SampleInputs inputs,
                        function_ref<llvm::Error(Scenario &)> check);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_WITNESS_SCENARIO_H
