//===- Loops.cpp - The loops of structured ops ----------------------------===//

#include "rota/Transforms/Structured/Loops.h"

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

bool rota::isStructured(Operation *op) {
  return isa_and_present<LinalgOp, linalg::SoftmaxOp>(op) &&
         op->getNumResults() > 0 &&
         llvm::none_of(op->getOperandTypes(),
                       llvm::IsaPred<BaseMemRefType, UnrankedTensorType>) &&
         isMemoryEffectFree(op);
}

llvm::Error rota::checkLoops(Operation *op, ArrayRef<int64_t> loops) {
  if (!isStructured(op))
    return refuse(op->getLoc(), "expected a linalg op on tensors, with no "
                                "side effect");
  int64_t rank = std::ssize(getLoopSizes(op));
  for (int64_t loop : loops) {
    if (loop < 0 || loop >= rank)
      return refuse(op->getLoc(), "the op has no loop " + Twine(loop),
                    "it has " + Twine(rank) + " loops, counted from 0");
    if (llvm::count(loops, loop) > 1)
      return refuse(op->getLoc(), "loop " + Twine(loop) + " is named twice");
  }
  return llvm::Error::success();
}

AffineMap rota::getIndexingMap(OpOperand &operand) {
  if (auto op = dyn_cast<LinalgOp>(operand.getOwner()))
    return op.getMatchingIndexingMap(&operand);
  auto type = cast<ShapedType>(operand.get().getType());
  return AffineMap::getMultiDimIdentityMap(type.getRank(), type.getContext());
}

OpOperand &rota::getDestination(OpResult result) {
  return *cast<DestinationStyleOpInterface>(result.getOwner())
              .getTiedOpOperand(result);
}

AffineMap rota::getIndexingMap(OpResult result) {
  return getIndexingMap(getDestination(result));
}

/// Calls `visit` for each dimension of an operand that is one whole loop.
static void
forEachWholeLoop(Operation *op,
                 function_ref<void(unsigned, Value, unsigned)> visit) {
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = getIndexingMap(operand);
    for (auto [dimension, index] : llvm::enumerate(map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(index))
        visit(loop.getPosition(), operand.get(), dimension);
  }
}

SmallVector<int64_t> rota::getLoopSizes(Operation *op) {
  SmallVector<int64_t> sizes(getIndexingMap(op->getOpOperand(0)).getNumDims(),
                             ShapedType::kDynamic);
  forEachWholeLoop(op, [&](unsigned loop, Value tensor, unsigned dimension) {
    sizes[loop] = std::max(
        sizes[loop], cast<ShapedType>(tensor.getType()).getDimSize(dimension));
  });
  return sizes;
}

OpFoldResult rota::buildLoopExtent(OpBuilder &builder, Operation *op,
                                   unsigned loop) {
  if (int64_t size = getLoopSizes(op)[loop]; ShapedType::isStatic(size))
    return builder.getIndexAttr(size);
  std::pair<Value, unsigned> last;
  forEachWholeLoop(op, [&](unsigned found, Value tensor, unsigned dimension) {
    if (found == loop)
      last = {tensor, dimension};
  });
  return buildExtent(builder, op->getLoc(), last.first, last.second);
}

bool rota::isReduction(Operation *op, unsigned loop) {
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
    return softmax.getDimension() == loop;
  return linalg::isReductionIterator(
      cast<LinalgOp>(op).getIteratorTypesArray()[loop]);
}

int64_t rota::findLongestReduction(Operation *op) {
  // Unsigned, a dynamic size is the largest.
  SmallVector<uint64_t> sizes = llvm::to_vector_of<uint64_t>(getLoopSizes(op));
  int64_t longest = -1;
  for (auto [loop, size] : llvm::enumerate(sizes))
    if (isReduction(op, loop) && (longest < 0 || size >= sizes[longest]))
      longest = static_cast<int64_t>(loop);
  return longest;
}

int64_t rota::findInnermostLoop(Operation *op, AffineMap map,
                                function_ref<bool(unsigned)> accepts) {
  SmallVector<int64_t> sizes = getLoopSizes(op);
  for (AffineExpr index : llvm::reverse(map.getResults()))
    for (auto [loop, size] : llvm::enumerate(sizes))
      if (size != 1 && index.isFunctionOfDim(loop) &&
          (!accepts || accepts(loop)))
        return static_cast<int64_t>(loop);
  return -1;
}

std::optional<unsigned> rota::findDimension(AffineMap map, unsigned loop) {
  auto usesLoop = [&](AffineExpr index) { return index.isFunctionOfDim(loop); };
  if (llvm::count_if(map.getResults(), usesLoop) != 1)
    return std::nullopt;
  return map.getResultPosition(getAffineDimExpr(loop, map.getContext()));
}

bool rota::isPointwise(Operation *op) {
  auto structured = dyn_cast_if_present<LinalgOp>(op);
  return structured && isStructured(op) &&
         structured.getNumReductionLoops() == 0 &&
         llvm::all_of(op->getResults(), [](OpResult result) {
           return getIndexingMap(result).isPermutation();
         });
}

bool rota::onlyMoves(Operation *op) {
  return isPointwise(op) && op->getNumResults() == 1 &&
         llvm::hasSingleElement(*cast<LinalgOp>(op).getBlock());
}

SmallVector<OpOperand *> rota::getReads(Value tensor) {
  return llvm::filter_to_vector(
      llvm::make_pointer_range(tensor.getUses()),
      [](OpOperand *use) { return !isa<tensor::DimOp>(use->getOwner()); });
}

Value rota::getStorage(Value tensor) {
  while (isStructured(tensor.getDefiningOp()))
    tensor = getDestination(cast<OpResult>(tensor)).get();
  return tensor;
}

OpFoldResult rota::buildExtent(OpBuilder &builder, Location loc, Value tensor,
                               unsigned dimension) {
  Value storage = getStorage(tensor);
  if (isa<MemRefType>(storage.getType()))
    return memref::getMixedSize(builder, loc, storage, dimension);
  if (auto empty = storage.getDefiningOp<tensor::EmptyOp>())
    return empty.getMixedSizes()[dimension];
  return tensor::getMixedSize(builder, loc, storage, dimension);
}

void rota::forwardSizes(RewriterBase &rewriter, Operation *op) {
  for (Value result : op->getResults())
    for (OpOperand &use : llvm::make_early_inc_range(result.getUses()))
      if (isa<tensor::DimOp>(use.getOwner()))
        rewriter.modifyOpInPlace(use.getOwner(),
                                 [&] { use.set(getStorage(result)); });
}

linalg::GenericOp rota::generalize(RewriterBase &rewriter, LinalgOp op) {
  if (auto generic = dyn_cast<linalg::GenericOp>(*op))
    return generic;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  auto generic = linalg::GenericOp::create(
      rewriter, op.getLoc(), op->getResultTypes(), op.getDpsInputs(),
      op.getDpsInits(), op.getIndexingMapsArray(), op.getIteratorTypesArray());
  rewriter.cloneRegionBefore(op->getRegion(0), generic.getRegion(),
                             generic.getRegion().end());
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName() !=
        linalg::LinalgDialect::kMemoizedIndexingMapsAttrName)
      generic->setAttr(attribute.getName(), attribute.getValue());
  rewriter.replaceOp(op, generic);
  return generic;
}

void rota::setOperand(RewriterBase &rewriter, OpOperand &operand, Value tensor,
                      AffineMap map) {
  auto op = cast<linalg::GenericOp>(operand.getOwner());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps[operand.getOperandNumber()] = map;
  rewriter.modifyOpInPlace(op, [&] {
    operand.set(tensor);
    op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
    op.getMatchingBlockArgument(&operand).setType(getElementTypeOrSelf(tensor));
    if (op.isDpsInit(&operand))
      op.getTiedOpResult(&operand).setType(tensor.getType());
  });
}

linalg::GenericOp rota::buildGeneric(
    OpBuilder &builder, Location loc, ArrayRef<MappedTensor> inputs,
    MappedTensor output,
    function_ref<Value(ImplicitLocOpBuilder &, ValueRange)> compute) {
  SmallVector<Value> tensors;
  SmallVector<AffineMap> maps;
  for (const MappedTensor &input : inputs) {
    tensors.push_back(input.tensor);
    maps.push_back(input.map);
  }
  maps.push_back(output.map);
  auto iterators = llvm::map_to_vector(
      llvm::seq(output.map.getNumDims()), [&](unsigned loop) {
        return output.map.isFunctionOfDim(loop)
                   ? utils::IteratorType::parallel
                   : utils::IteratorType::reduction;
      });
  return linalg::GenericOp::create(
      builder, loc, output.tensor.getType(), tensors, output.tensor, maps,
      iterators, [&](OpBuilder &nested, Location, ValueRange elements) {
        ImplicitLocOpBuilder body(loc, nested);
        linalg::YieldOp::create(body, compute(body, elements));
      });
}
