//===- VectorReads.h - Reads that stock takes for contiguous ----*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORREADS_H
#define ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORREADS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// Refuses `op` if stock would turn a `tensor.extract` in it into a read of
/// adjacent elements, though its iterations read others.
llvm::Error checkVectorReads(linalg::LinalgOp op,
                             ArrayRef<int64_t> vectorSizes);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_VALUES_VECTORREADS_H
