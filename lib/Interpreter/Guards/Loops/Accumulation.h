//===- Accumulation.h - Values that are only added to -----------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCUMULATION_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCUMULATION_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace rota {

/// A chain such as `%a + %x + %y` from `%a`. Two chains of one kind may come in
/// either order.
struct Accumulation {
  vector::CombiningKind kind;
  /// The only use of the outcome.
  OpOperand *use;
};

/// The accumulation onto `start`, if nothing else uses it.
std::optional<Accumulation> findAccumulation(Value start);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_ACCUMULATION_H
