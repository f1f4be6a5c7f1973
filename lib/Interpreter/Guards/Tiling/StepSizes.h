//===- StepSizes.h - The sizes that a stock step is given -------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_STEPSIZES_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_STEPSIZES_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

/// A size for each leading loop: a constant, or an index of the payload. It is
/// null where it is unknown, or where the stock op itself reports a mistake.
using Sizes = SmallVector<OpFoldResult>;

/// The size 0 leaves a loop whole.
bool makesLoop(OpFoldResult size);

/// Reads the sizes of `step` for `target`, and refuses one that is no integer,
/// is negative, or is computed too late.
class SizeReader {
public:
  /// `target` is op number `position` of the step's first handle.
  SizeReader(Operation *step, transform::TransformState &state,
             Operation *target, size_t position)
      : step(step), state(state), target(target), position(position) {}

  /// From a list of literals, params and handles. One that holds several
  /// entries has one for each target.
  llvm::Expected<Sizes> read(ArrayRef<OpFoldResult> list) const;
  llvm::Expected<Sizes> read(ArrayRef<int64_t> literals) const;
  /// From one param or handle that holds them all.
  llvm::Expected<Sizes> readPacked(Value packed) const;

  Operation *getTarget() const { return target; }

private:
  Sizes getEntries(Value paramOrHandle) const;
  llvm::Expected<Sizes> validate(Sizes sizes) const;

  Operation *step;
  transform::TransformState &state;
  Operation *target;
  size_t position;
};

/// Makes a guard of a check for one op of the step's first handle.
template <typename StepOp, llvm::Error (*check)(StepOp, const SizeReader &)>
llvm::Error checkEachTarget(StepOp step, transform::TransformState &state) {
  size_t position = 0;
  for (Operation *target : state.getPayloadOps(step->getOperand(0)))
    if (llvm::Error refusal = check(step, {step, state, target, position++}))
      return refusal;
  return llvm::Error::success();
}

/// For the stock ops that take a `!transform.any_param` for a handle.
llvm::Error checkParamsAreTyped(Operation *step);

/// `noun` names the value, as "the divisor" does.
llvm::Error checkPositive(Operation *step, const Twine &noun, int64_t value);

/// Refuses sizes that leave every loop of `target` whole.
llvm::Error checkMakesLoop(Operation *target, const Sizes &sizes);

/// Refuses a `loop` that `target` does not have.
llvm::Error checkLoopExists(Operation *target, int64_t loop);

/// The loops of an op that can be tiled, else 0.
size_t countLoops(Operation *target);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_STEPSIZES_H
