//===- Rewriting.h - Glue between ops and rewrites --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMOPS_REWRITING_H
#define ROTA_LIB_TRANSFORMOPS_REWRITING_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

/// Turns a refusal into a silenceable failure of `op` that says what was
/// asked, why it is illegal, and what would be legal. `op` returns empty
/// handles.
DiagnosedSilenceableFailure reportRefusal(Operation *op,
                                          transform::TransformResults &results,
                                          const Twine &request,
                                          llvm::Error refusal);

/// The payload ops of `handle`, which a rewrite may then erase.
inline SmallVector<Operation *> getPayload(transform::TransformState &state,
                                           Value handle) {
  return llvm::to_vector(state.getPayloadOps(handle));
}

/// The only payload op of `handle`, which must be an `OpType`; `noun` says so
/// in words.
template <typename OpType>
llvm::Expected<OpType> getOnlyOp(transform::TransformState &state, Value handle,
                                 StringRef noun) {
  SmallVector<Operation *> ops = getPayload(state, handle);
  if (ops.size() != 1)
    return refuse(handle.getLoc(),
                  "expected a handle to " + noun + ", but it holds " +
                      Twine(ops.size()) + " ops",
                  ops.empty() ? "" : "transform.foreach takes them one by one");
  if constexpr (std::is_pointer_v<OpType>) {
    return ops.front();
  } else {
    if (auto op = dyn_cast<OpType>(ops.front()))
      return op;
    return refuse(ops.front()->getLoc(),
                  "expected " + noun + ", but found a '" +
                      ops.front()->getName().getStringRef() + "'");
  }
}

/// The numbers of an op that takes each as a literal or as a param.
llvm::Expected<SmallVector<int64_t>>
getNumbers(transform::TransformState &state, ArrayRef<int64_t> literals,
           ValueRange params);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_REWRITING_H
