//===- LostIndices.h - Steps that forget linalg.index -----------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_LOSTINDICES_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_LOSTINDICES_H

#include "Tiling.h"

namespace rota {

/// Turns the indices of an iteration into those that its body would be given.
using IndexChange = function_ref<void(Point &indices)>;

/// Refuses a step that changes `op`'s loops and leaves its `linalg.index` ops
/// as they are, if that changes the values.
llvm::Error checkIndices(Operation *op, ArrayRef<int64_t> extents,
                         IndexChange change);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_LOSTINDICES_H
