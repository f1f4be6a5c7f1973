//===- BodyEvaluator.h - A linalg body on varied data -----------*- C++ -*-===//
//
// A body's shape seldom tells whether a step changes its value: `index mod 4`
// survives tiles of 4, and a sum has many spellings. So a guard runs the body
// as it is and as the step would leave it. Unlike those of a plain `Scenario`,
// the elements here differ from one position to the next.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_BODYEVALUATOR_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_BODYEVALUATOR_H

#include "../Witness/Scenario.h"

namespace rota {

class BodyEvaluator {
public:
  /// One for each init. Null stands for an unknown value.
  using Elements = SmallVector<Attribute>;

  /// Whether `test` holds for one of a few sets of operands.
  static bool findsWitness(linalg::LinalgOp op,
                           function_ref<bool(BodyEvaluator &)> test);

  Elements readInits(ArrayRef<int64_t> point);

  /// What the iteration `point` yields if `linalg.index` gives it `indices`.
  Elements run(ArrayRef<int64_t> point, const Elements &inits,
               ArrayRef<int64_t> indices);

  /// Whether a used result differs by more than the rounding of `numIterations`
  /// iterations can explain.
  bool differ(const Elements &a, const Elements &b, int64_t numIterations);

private:
  BodyEvaluator(linalg::LinalgOp op, unsigned seed);

  Attribute readElement(Value source, ArrayRef<int64_t> position);
  Attribute readElement(OpOperand &operand, ArrayRef<int64_t> point);
  void noteRounding(Attribute value);

  linalg::LinalgOp op;
  unsigned seed;
  Scenario scenario;
  /// Addresses would make the elements differ from run to run.
  DenseMap<Value, unsigned> sourceNumbers;
  /// The largest gap between a float so far and its neighbour.
  double largestGap = 0;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_BODYEVALUATOR_H
