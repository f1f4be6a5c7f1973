//===- UsedValues.h - What an op takes from outside -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_USEDVALUES_H
#define ROTA_TRANSFORMS_USEDVALUES_H

#include "rota/Support/LLVM.h"

#include "mlir/Transforms/RegionUtils.h"

namespace rota {

/// The operands of `op`, and the outer values that its regions use.
inline SetVector<Value> getUsedValues(Operation *op) {
  SetVector<Value> values(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), values);
  return values;
}

} // namespace rota

#endif // ROTA_TRANSFORMS_USEDVALUES_H
