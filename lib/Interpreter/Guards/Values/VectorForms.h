//===- VectorForms.h - What stock overlooks in an op ------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORFORMS_H
#define ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORFORMS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// Refuses `op` if stock would give it a vector form that computes something
/// else. `vectorSizes` may be empty.
llvm::Error checkVectorForm(Operation *op, ArrayRef<int64_t> vectorSizes);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORFORMS_H
