//===- Precompute.h - Computes a value earlier ------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FINISH_PRECOMPUTE_H
#define ROTA_LIB_TRANSFORMS_FINISH_PRECOMPUTE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Builders.h"

namespace rota {

/// Whether pure ops compute `value` from values that `isKnown` accepts.
bool canPrecompute(Value value, function_ref<bool(Value)> isKnown);

/// Copies those ops to the builder's place.
Value precompute(OpBuilder &builder, Value value,
                 function_ref<bool(Value)> isKnown);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FINISH_PRECOMPUTE_H
