//===- Footprint.h - The elements that one op touches -----------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_FOOTPRINT_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_FOOTPRINT_H

#include "../Witness/Scenario.h"

namespace rota {

/// The indices of an element.
using Element = SmallVector<int64_t>;

struct Footprint {
  /// The argument or the allocation behind all views, or null if unknown.
  Value buffer;
  /// Nothing if unknown.
  std::optional<SmallVector<Element>> elements;
  /// Whether `elements` leaves out the middle of a long range.
  bool isSample = false;
  /// Whether the scenario has `op` leave its memref, and so cannot occur.
  bool isOutOfBounds = false;
};

/// The numbers below `count`, or for a large count the first and last few.
SmallVector<int64_t> sampleRange(int64_t count);

/// The elements that `use`, a memref operand, reads or writes.
Footprint getFootprint(OpOperand &use, Scenario &scenario);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_FOOTPRINT_H
