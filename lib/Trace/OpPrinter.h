//===- OpPrinter.h - Prints one op without its blocks -----------*- C++ -*-===//

#ifndef ROTA_LIB_TRACE_OPPRINTER_H
#define ROTA_LIB_TRACE_OPPRINTER_H

#include "ValueNames.h"

#include "mlir/IR/AsmState.h"

namespace rota {

/// Prints single ops, with lasting names, while the payload does not change.
class OpPrinter {
public:
  explicit OpPrinter(ValueNames &names) : names(names) {}

  /// The text before each of the op's blocks, then the text after the last. If
  /// the op's syntax has no place for its blocks, as `linalg.matmul`'s has not,
  /// there is only one piece. Lines are not indented.
  SmallVector<std::string> print(Operation *op);

private:
  AsmState &getState(Operation *op, bool isGeneric);

  ValueNames &names;
  /// For each scope of names, in the custom and in the generic form.
  DenseMap<Operation *, std::unique_ptr<AsmState>> states[2];
};

} // namespace rota

#endif // ROTA_LIB_TRACE_OPPRINTER_H
