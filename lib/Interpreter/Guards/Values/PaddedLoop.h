//===- PaddedLoop.h - Iterations that padding adds --------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_VALUES_PADDEDLOOP_H
#define ROTA_LIB_INTERPRETER_GUARDS_VALUES_PADDEDLOOP_H

#include "../Witness/Scenario.h"

namespace rota {

/// A loop of a linalg op that runs past the end of its operands.
struct PaddedLoop {
  linalg::LinalgOp op;
  unsigned loop;
  /// The number of real iterations.
  int64_t size;
  /// For each operand, what lies past its end. Null is unknown.
  SmallVector<Attribute> padding;
};

/// A zero for each operand of `op`.
SmallVector<Attribute> getZeroPadding(linalg::LinalgOp op);

/// What the first extra iteration does to a result that it is reduced into, as
/// in "turns a result of 2 into 0".
std::optional<std::string> findChangedResult(const PaddedLoop &padded,
                                             const Scenario &scenario);

/// The integer division that gets a zero divisor in the first extra iteration.
Operation *findDivisionByZero(const PaddedLoop &padded,
                              const Scenario &scenario);

/// The `tensor.extract` that leaves its tensor in the first extra iteration.
Operation *findStrayRead(const PaddedLoop &padded, const Scenario &scenario);

/// Padding that does none of that, whatever the data.
std::optional<SmallVector<Attribute>>
findHarmlessPadding(PaddedLoop padded, const Scenario &scenario);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_VALUES_PADDEDLOOP_H
