//===- Precompute.cpp - Computes a value earlier --------------------------===//

#include "Precompute.h"

#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace rota;

/// The ops that `value` needs, or nothing if one cannot be copied.
static std::optional<SetVector<Operation *>>
findNeededOps(Value value, function_ref<bool(Value)> isKnown) {
  SetVector<Operation *> ops;
  SmallVector<Value> pending = {value};
  while (!pending.empty()) {
    Value next = pending.pop_back_val();
    if (isKnown(next))
      continue;
    Operation *op = next.getDefiningOp();
    if (!op || !isPure(op) || op->getNumRegions() > 0)
      return std::nullopt;
    if (ops.insert(op))
      llvm::append_range(pending, op->getOperands());
  }
  return ops;
}

bool rota::canPrecompute(Value value, function_ref<bool(Value)> isKnown) {
  return findNeededOps(value, isKnown).has_value();
}

Value rota::precompute(OpBuilder &builder, Value value,
                       function_ref<bool(Value)> isKnown) {
  SmallVector<Operation *> ops = findNeededOps(value, isKnown)->takeVector();
  computeTopologicalSorting(ops);
  IRMapping copies;
  for (Operation *op : ops)
    builder.clone(*op, copies);
  return copies.lookupOrDefault(value);
}
