//===- Scenario.cpp - One run that the payload may see --------------------===//

#include "Scenario.h"

#include "Buffers.h"
#include "Scratch.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Indices/IndexAlgebra.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

/// A value that takes a longer chain of ops is unknown.
static constexpr unsigned kLongestChain = 128;

TypedAttr rota::getSample(Type type, double number) {
  if (isa<FloatType>(type))
    return FloatAttr::get(type, number);
  if (!type.isIntOrIndex())
    return nullptr;
  APInt wide(64, static_cast<int64_t>(number), /*isSigned=*/true);
  return IntegerAttr::get(
      type,
      type.isIndex() ? wide : wide.sextOrTrunc(type.getIntOrFloatBitWidth()));
}

void Scenario::bind(Value value, Attribute constant) {
  bound[value] = constant;
  computed.clear();
}

void Scenario::bindIndex(Value value, int64_t index) {
  bind(value, IntegerAttr::get(value.getType(), index));
}

void Scenario::bindLoop(linalg::LinalgOp op, unsigned loop, int64_t index) {
  for (auto position : op.getBlock()->getOps<linalg::IndexOp>())
    if (position.getDim() == loop)
      bindIndex(position, index);
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Attribute Scenario::evaluate(Value value) {
  if (auto found = bound.find(value); found != bound.end())
    return found->second;
  if (auto found = computed.find(value); found != computed.end())
    return found->second;
  if (depth == kLongestChain || isa<ShapedType>(value.getType()))
    return nullptr;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Attribute constant = compute(value);
  // Poison, above all, is no number.
  if (!isa_and_present<IntegerAttr, FloatAttr>(constant))
    constant = nullptr;
  return computed[value] = constant;
}

std::optional<int64_t> Scenario::evaluateIndex(OpFoldResult index) {
  auto value = dyn_cast<Value>(index);
  auto integer = dyn_cast_if_present<IntegerAttr>(
      value ? evaluate(value) : cast<Attribute>(index));
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

std::optional<SmallVector<int64_t>>
Scenario::evaluateIndices(ArrayRef<OpFoldResult> indices) {
  SmallVector<int64_t> numbers;
  for (OpFoldResult index : indices) {
    std::optional<int64_t> number = evaluateIndex(index);
    if (!number)
      return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

/// The operand that a kernel passes as `value`, or null.
static Value getKernelOperand(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto kernel = dyn_cast<KernelOp>(value.getParentBlock()->getParentOp());
  return argument && kernel ? kernel.getInputs()[argument.getArgNumber()]
                            : nullptr;
}

Attribute Scenario::compute(Value value) {
  if (Value operand = getKernelOperand(value))
    return evaluate(operand);
  if (isCallersChoice(value)) {
    if (!value.getType().isIndex())
      return getInputElement(cast<BlockArgument>(value));
    hasUsedInputs = true;
    return inputs.size ? IntegerAttr::get(value.getType(), *inputs.size)
                       : nullptr;
  }
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() != 0)
    return nullptr;
  if (Attribute constant; matchPattern(value, m_Constant(&constant)))
    return constant;
  if (isa<tensor::ExtractOp, memref::LoadOp, affine::AffineLoadOp>(op))
    return getElement(op->getOperand(0), op);
  if (isa<tensor::DimOp, memref::DimOp>(op)) {
    std::optional<int64_t> dim = evaluateIndex(op->getOperand(1));
    std::optional<int64_t> size =
        dim ? getSize(op->getOperand(0), *dim) : std::nullopt;
    return size ? IntegerAttr::get(value.getType(), *size) : nullptr;
  }
  if (isa<arith::ArithDialect, math::MathDialect, affine::AffineDialect>(
          op->getDialect()))
    return fold(cast<OpResult>(value));
  return nullptr;
}

Attribute Scenario::fold(OpResult result) {
  Operation *op = result.getOwner();
  // The functions of the math dialect fold only in f32 and f64.
  bool widens = isa<math::MathDialect>(op->getDialect()) &&
                isa<FloatType>(result.getType());
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    operands.push_back(evaluate(operand));
    if (auto real = dyn_cast_if_present<FloatAttr>(operands.back());
        real && widens)
      operands.back() = Builder(op).getF64FloatAttr(real.getValueAsDouble());
  }

  // A folder may edit its op.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> folded;
  if (failed(copy.get()->fold(operands, folded)) || folded.empty())
    return nullptr;
  OpFoldResult answer = folded[result.getResultNumber()];
  if (auto forwarded = dyn_cast<Value>(answer))
    return evaluate(forwarded);
  if (auto real = dyn_cast<FloatAttr>(cast<Attribute>(answer)); real && widens)
    return FloatAttr::get(result.getType(), real.getValueAsDouble());
  return cast<Attribute>(answer);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

std::optional<int64_t> Scenario::getSize(Value shaped, unsigned dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.hasRank() || dim >= type.getRank())
    return std::nullopt;
  if (!type.isDynamicDim(dim))
    return type.getDimSize(dim);
  if (Value operand = getKernelOperand(shaped))
    return getSize(operand, dim);
  if (isCallersChoice(shaped)) {
    hasUsedInputs = true;
    return inputs.size;
  }

  // The algebra knows where sizes come from; spell out its formula.
  IndexAlgebra algebra(shaped.getContext());
  for (auto [value, constant] : bound)
    if (constant && value.getType().isIndex())
      algebra.bind(value, cast<IntegerAttr>(constant).getInt());
  Scratch scratch(shaped.getContext());
  OpFoldResult size = algebra.build(scratch.rewriter, shaped.getLoc(),
                                    algebra.readSize(shaped, dim));
  auto forget = llvm::scope_exit([&] {
    scratch.module->walk([&](Operation *op) {
      for (Value result : op->getResults())
        computed.erase(result);
    });
  });
  bool isCircular = llvm::any_of(shaped.getUsers(), [&](Operation *user) {
    return user->getBlock() == scratch.module->getBody();
  });
  return isCircular ? std::nullopt : evaluateIndex(size);
}

std::optional<int64_t> Scenario::getLoopSize(linalg::LinalgOp op,
                                             unsigned loop) {
  if (int64_t size = op.getStaticLoopRanges()[loop]; ShapedType::isStatic(size))
    return size;
  SmallVector<std::pair<Value, unsigned>> dims;
  op.mapIterationSpaceDimToAllOperandDims(loop, dims);
  for (auto [operand, dim] : dims)
    if (!cast<ShapedType>(operand.getType()).isDynamicDim(dim))
      return getSize(operand, dim);
  return dims.empty() ? std::nullopt : getSize(dims[0].first, dims[0].second);
}

std::optional<Iterations> Scenario::getIterations(LoopLikeOpInterface loop,
                                                  unsigned dim) {
  std::optional<SmallVector<int64_t>> range;
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(*loop)) {
    auto apply = [&](AffineMap map, ValueRange values) -> OpFoldResult {
      SmallVector<Attribute> results;
      auto operands = llvm::map_to_vector(
          values, [&](Value operand) { return evaluate(operand); });
      if (failed(map.constantFold(operands, results)) || results.size() != 1)
        return UnitAttr::get(map.getContext());
      return results.front();
    };
    range = evaluateIndices({apply(affineLoop.getLowerBoundMap(),
                                   affineLoop.getLowerBoundOperands()),
                             apply(affineLoop.getUpperBoundMap(),
                                   affineLoop.getUpperBoundOperands()),
                             *loop.getSingleStep()});
  } else if (loop.getLoopLowerBounds() && loop.getLoopUpperBounds() &&
             loop.getLoopSteps()) {
    range = evaluateIndices({(*loop.getLoopLowerBounds())[dim],
                             (*loop.getLoopUpperBounds())[dim],
                             (*loop.getLoopSteps())[dim]});
  }
  if (!range || !llvm::all_of(*range, llvm::isInt<48>))
    return std::nullopt;
  int64_t lower = (*range)[0], upper = (*range)[1], step = (*range)[2];
  bool isUnsigned = loop->hasAttr("unsignedCmp");
  if (step < 1 || (isUnsigned && std::min(lower, upper) < 0))
    return std::nullopt;
  return Iterations{
      lower, step,
      std::max<int64_t>(0, llvm::divideCeilSigned(upper - lower, step))};
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

Attribute Scenario::getInputElement(BlockArgument argument) {
  if (!inputs.elements)
    return nullptr;
  hasUsedInputs = true;
  return getSample(getElementTypeOrSelf(argument),
                   (*inputs.elements)[argument.getArgNumber() % 2]);
}

Attribute Scenario::getElement(Value shaped, Operation *reader) {
  if (!isa<ShapedType>(shaped.getType()))
    return evaluate(shaped);
  // What a buffer holds depends on when it is read.
  if (isa<BaseMemRefType>(shaped.getType())) {
    Value buffer = getUnderlyingBuffer(shaped);
    return isCallersChoice(buffer) && !mayBeWrittenBefore(buffer, reader)
               ? getInputElement(cast<BlockArgument>(buffer))
               : nullptr;
  }
  if (auto found = computed.find(shaped); found != computed.end())
    return found->second;
  if (depth == kLongestChain)
    return nullptr;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Attribute element = computeElement(shaped, reader);
  return computed[shaped] = element;
}

Attribute Scenario::computeElement(Value shaped, Operation *reader) {
  if (isCallersChoice(shaped))
    return getInputElement(cast<BlockArgument>(shaped));
  if (Value operand = getKernelOperand(shaped))
    return getElement(operand, reader);
  if (auto carried = dyn_cast<BlockArgument>(shaped)) {
    auto loop =
        dyn_cast<LoopLikeOpInterface>(carried.getOwner()->getParentOp());
    OpOperand *init = loop ? loop.getTiedLoopInit(carried) : nullptr;
    return init ? getElement(init->get(), reader) : nullptr;
  }
  if (SplatElementsAttr splat; matchPattern(shaped, m_Constant(&splat)))
    return splat.getSplatValue<Attribute>();
  Operation *op = shaped.getDefiningOp();
  if (isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExpandShapeOp,
          tensor::CollapseShapeOp, tensor::SplatOp>(op))
    return getElement(op->getOperand(0), reader);

  // One iteration stands for all, which is exact but for reductions.
  auto producer = dyn_cast<linalg::LinalgOp>(op);
  if (!producer)
    return nullptr;
  Scenario body(inputs);
  body.depth = depth;
  for (OpOperand *operand : producer.getOpOperandsMatchingBBargs())
    body.bind(producer.getMatchingBlockArgument(operand),
              getElement(operand->get(), producer));
  return body.evaluate(producer.getBlock()->getTerminator()->getOperand(
      cast<OpResult>(shaped).getResultNumber()));
}
