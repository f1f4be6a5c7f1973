//===- ShapeTensors.cpp - Tensors that hold sizes -------------------------===//

#include "ShapeTensors.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

/// Operands may be shared, so the work can double with each level.
static constexpr int kMaxDepth = 12;

namespace {
/// Follows one element back through the ops that made its tensor.
struct ElementTracer {
  Value trace(Value tensor, int64_t position) const;
  Value traceConcat(tensor::ConcatOp op, int64_t position) const;
  Value traceElementwise(Operation *op, int64_t position) const;
  Value traceOp(Operation *op, int64_t position) const;

  SizeBuilder &b;
  int depth = 0;
};
} // namespace

Value ElementTracer::traceConcat(tensor::ConcatOp op, int64_t position) const {
  for (Value input : op.getInputs()) {
    int64_t size = cast<ShapedType>(input.getType()).getDimSize(0);
    if (ShapedType::isDynamic(size))
      break;
    if (position < size)
      return trace(input, position);
    position -= size;
  }
  return nullptr;
}

Value ElementTracer::traceElementwise(Operation *op, int64_t position) const {
  if (!OpTrait::hasElementwiseMappableTraits(op) || op->getNumResults() != 1)
    return nullptr;
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return isa<TensorType>(operand.getType()) ? trace(operand, position)
                                              : b.getScalar(operand);
  });
  if (llvm::is_contained(operands, Value()))
    return nullptr;
  Type element = cast<ShapedType>(op->getResultTypes()[0]).getElementType();
  return clone(b, op, element, operands)->getResult(0);
}

Value ElementTracer::traceOp(Operation *op, int64_t position) const {
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](arith::ConstantOp constant) -> Value {
        auto elements = dyn_cast<DenseIntElementsAttr>(constant.getValue());
        if (!elements || !elements.getElementType().isSignlessIntOrIndex())
          return nullptr;
        return arith::ConstantOp::create(
            b, elements.getValues<IntegerAttr>()[position]);
      })
      .Case([&](tensor::FromElementsOp list) {
        return b.getScalar(list.getElements()[position]);
      })
      .Case(
          [&](tensor::SplatOp splat) { return b.getScalar(splat.getInput()); })
      .Case([&](tensor::InsertOp insert) -> Value {
        std::optional<int64_t> at =
            insert.getIndices().empty()
                ? 0
                : getConstantIntValue(insert.getIndices()[0]);
        if (!at)
          return nullptr;
        return *at == position ? b.getScalar(insert.getScalar())
                               : trace(insert.getDest(), position);
      })
      .Case([&](tensor::ExtractSliceOp slice) -> Value {
        if (slice.getSourceType().getRank() != 1 || slice.isDynamicOffset(0) ||
            slice.isDynamicStride(0))
          return nullptr;
        return trace(slice.getSource(),
                     slice.getStaticOffset(0) +
                         (position * slice.getStaticStride(0)));
      })
      .Case<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
          [&](auto) { return trace(op->getOperand(0), position); })
      .Case([&](tensor::ConcatOp concat) {
        return traceConcat(concat, position);
      })
      .Default([&](Operation *) { return traceElementwise(op, position); });
}

Value ElementTracer::trace(Value tensor, int64_t position) const {
  auto type = cast<ShapedType>(tensor.getType());
  Operation *op = tensor.getDefiningOp();
  if (!op || depth == kMaxDepth || !type.hasStaticShape() ||
      type.getRank() > 1 || !type.getElementType().isIntOrIndex() ||
      position < 0 || position >= type.getNumElements())
    return nullptr;
  return ElementTracer{b, depth + 1}.traceOp(op, position);
}

Value rota::getTensorElement(SizeBuilder &builder, Value tensor,
                             int64_t position) {
  return ElementTracer{builder}.trace(tensor, position);
}
