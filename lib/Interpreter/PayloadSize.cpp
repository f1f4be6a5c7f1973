//===- PayloadSize.cpp - How large a payload is ---------------------------===//

#include "PayloadSize.h"

#include "rota/Support/Limits.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace rota;

uint64_t PayloadSize::getWeight() const {
  constexpr uint64_t kBytesPerOp = 256 << 10;
  return ops + constantBytes / kBytesPerOp;
}

/// The data of a constant or a global.
static uint64_t getConstantBytes(Operation *op) {
  if (op->getNumOperands() != 0)
    return 0;
  Attribute data =
      op->getAttr(op->getNumResults() == 0 ? "initial_value" : "value");
  if (auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(data))
    return dense.getRawData().size();
  if (auto resource = dyn_cast_if_present<DenseResourceElementsAttr>(data))
    return resource.getData().size();
  return 0;
}

static void addValues(PayloadSize &size, ValueRange values) {
  for (Value value : values) {
    auto vector = dyn_cast<VectorType>(value.getType());
    if (!vector)
      continue;
    uint64_t elements = 1;
    for (uint64_t extent : vector.getShape())
      elements = llvm::SaturatingMultiply(elements, extent);
    if (elements > size.largestVectorSize) {
      size.largestVector = value;
      size.largestVectorSize = elements;
    }
  }
}

static void addOp(PayloadSize &size, Operation *op, uint64_t levelsLeft) {
  ++size.ops;
  size.constantBytes += getConstantBytes(op);
  addValues(size, op->getResults());
  if (op->getNumRegions() != 0 && levelsLeft == 0) {
    size.tooDeep = size.tooDeep ? size.tooDeep : op;
    return;
  }
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      addValues(size, block.getArguments());
      for (Operation &nested : block)
        addOp(size, &nested, levelsLeft - 1);
    }
  }
}

PayloadSize PayloadSize::measure(Operation *root) {
  PayloadSize size;
  // The module may be one that the user did not write.
  addOp(size, root, getLimit(Limit::Nesting) + 1);
  return size;
}
