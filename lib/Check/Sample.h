//===- Sample.h - Computes only some slabs of the results -------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_SAMPLE_H
#define ROTA_LIB_CHECK_SAMPLE_H

#include "rota/Runtime/Comparison.h"
#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace rota {

/// Makes `function`, whose sizes are static, return and compute only some slabs
/// of its results: the first and last along their longest dimensions, and some
/// in between. If that would not save most of the work, returns nothing.
std::optional<std::vector<Slab>> sampleResults(func::FuncOp function);

} // namespace rota

#endif // ROTA_LIB_CHECK_SAMPLE_H
