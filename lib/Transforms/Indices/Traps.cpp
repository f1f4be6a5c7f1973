//===- Traps.cpp - Ops that may stop the program --------------------------===//

#include "rota/Transforms/Indices/Traps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

bool rota::mayTrap(Operation *op) {
  if (isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp>(op))
    return getConstantIntValue(op->getOperand(1)).value_or(0) < 1;
  if (auto read = dyn_cast<tensor::ExtractOp>(op))
    return !llvm::all_of(
        llvm::zip_equal(read.getIndices(),
                        read.getTensor().getType().getShape()),
        [](auto pair) {
          int64_t index = getConstantIntValue(std::get<0>(pair)).value_or(-1);
          return index >= 0 && index < std::get<1>(pair);
        });
  // A negative power of 0 divides by it.
  return isa<math::IPowIOp>(op) || !isSpeculatable(op);
}
