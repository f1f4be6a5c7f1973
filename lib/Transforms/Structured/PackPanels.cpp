//===- PackPanels.cpp - Operands in panels --------------------------------===//
//
// The copy of B[k, n] in panels of w columns is P[n / w, k, n % w]. The op
// keeps its loops, and only its map changes. So a ragged last panel needs no
// padding: its spare places are neither written nor read.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

llvm::Error rota::checkInput(LinalgOp op, int64_t operand) {
  if (operand < 0 || operand >= op.getNumDpsInputs())
    return refuse(op.getLoc(), "the op has no input " + Twine(operand));
  return checkLoops(op, {});
}

llvm::Error rota::checkPackPanels(LinalgOp op, const PanelRequest &request) {
  constexpr int64_t kMaxWidth = 1 << 16;
  if (llvm::Error refusal = checkLoops(op, request.loop))
    return refusal;
  if (llvm::Error refusal = checkInput(op, request.operand))
    return refusal;
  if (request.width < 1 || request.width > kMaxWidth)
    return refuse(op.getLoc(),
                  "the width must be from 1 to " + Twine(kMaxWidth));
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap map = maps[request.operand];
  if (!map.isProjectedPermutation() || !map.isFunctionOfDim(request.loop))
    return refuse(op.getLoc(), "the input's dimensions are not whole loops, "
                               "with loop " +
                                   Twine(request.loop) + " among them");
  maps.erase(maps.begin() + request.operand);
  if (llvm::none_of(maps, [&](AffineMap other) {
        return findDimension(other, request.loop);
      }))
    return refuse(op.getLoc(), "no other operand gives the loop's size");
  return llvm::Error::success();
}

/// From `op`'s loops to the copy: parallel loops, the panel, the reductions
/// with the longest last, and the place in the panel.
static AffineMap getPanelMap(LinalgOp op, const PanelRequest &request) {
  AffineExpr split = getAffineDimExpr(request.loop, op.getContext());
  int64_t longest = findLongestReduction(op);
  SmallVector<AffineExpr> outer, sums, last;
  AffineMap map = op.getIndexingMapsArray()[request.operand];
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    if (loop != request.loop && map.isFunctionOfDim(loop))
      (loop == longest         ? last
       : isReduction(op, loop) ? sums
                               : outer)
          .push_back(getAffineDimExpr(loop, op.getContext()));
  outer.push_back(split.floorDiv(request.width));
  llvm::append_range(outer, llvm::concat<AffineExpr>(sums, last));
  outer.push_back(split % request.width);
  return AffineMap::get(op.getNumLoops(), 0, outer, op.getContext());
}

/// Empty unless `tensor` is a constant whose elements are bytes in memory.
static ArrayRef<char> getConstantBytes(Value tensor) {
  Attribute value;
  Type element = getElementTypeOrSelf(tensor);
  if (!matchPattern(tensor, m_Constant(&value)) || !element.isIntOrFloat())
    return {};
  ArrayRef<char> bytes;
  if (auto dense = dyn_cast<DenseElementsAttr>(value))
    bytes = dense.getRawData();
  else if (auto resource = dyn_cast<DenseResourceElementsAttr>(value))
    bytes = resource.getData();
  int64_t bits = cast<ShapedType>(tensor.getType()).getNumElements() *
                 element.getIntOrFloatBitWidth();
  return element.getIntOrFloatBitWidth() % 8 == 0 &&
                 std::ssize(bytes) * 8 == bits
             ? bytes
             : ArrayRef<char>();
}

/// `toPanels` maps an index of `from` to one of `to`. Each of its results
/// depends on one dimension, so the offsets add up from a table for each.
static std::vector<char> packBytes(ArrayRef<char> bytes, ShapedType from,
                                   ShapedType to, AffineMap toPanels) {
  int64_t size = getElementBytes(from.getElementType());
  SmallVector<int64_t> strides = computeStrides(to.getShape());
  SmallVector<SmallVector<int64_t>> offsets(from.getRank());
  for (auto [dimension, extent] : llvm::enumerate(from.getShape())) {
    SmallVector<int64_t> index(from.getRank(), 0);
    for (; index[dimension] < extent; ++index[dimension])
      offsets[dimension].push_back(linearize(toPanels.compose(index), strides));
  }
  std::vector<char> packed(to.getNumElements() * size);
  const char *next = bytes.data();
  auto copy = [&](auto &self, size_t dimension, int64_t offset) -> void {
    if (dimension == offsets.size()) {
      std::copy_n(std::exchange(next, next + size), size,
                  &packed[offset * size]);
      return;
    }
    for (int64_t step : offsets[dimension])
      self(self, dimension + 1, offset + step);
  };
  copy(copy, 0, 0);
  return packed;
}

/// The op that alone reads an element of `input`, if it widens that.
static Operation *getWidening(OpOperand &input) {
  BlockArgument element =
      cast<LinalgOp>(input.getOwner()).getMatchingBlockArgument(&input);
  if (!element.hasOneUse() || !isa<TensorType>(input.get().getType()))
    return nullptr;
  Operation *user = *element.user_begin();
  return isa<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(user) ? user
                                                                  : nullptr;
}

/// Copies `input`, widened, into a tensor that has `sizes`. `toCopy` maps its
/// indices to the copy's.
static Operation *copyInput(RewriterBase &rewriter, OpOperand &input,
                            AffineMap toCopy, ArrayRef<OpFoldResult> sizes) {
  Location loc = input.getOwner()->getLoc();
  Operation *widening = getWidening(input);
  Type element = widening ? widening->getResult(0).getType()
                          : getElementTypeOrSelf(input.get());
  Value storage = tensor::EmptyOp::create(rewriter, loc, sizes, element);
  linalg::GenericOp copy = buildGeneric(
      rewriter, loc,
      {{input.get(), rewriter.getMultiDimIdentityMap(toCopy.getNumDims())}},
      {storage, toCopy}, [&](ImplicitLocOpBuilder &b, ValueRange x) -> Value {
        return widening ? clone(b, widening, element, x[0])->getResult(0)
                        : x[0];
      });
  setOperand(rewriter, input, copy.getResult(0),
             toCopy.compose(getIndexingMap(input)));
  if (widening)
    rewriter.replaceOp(widening, widening->getOperands());
  return copy;
}

PreparedOp rota::packPanels(RewriterBase &rewriter, LinalgOp op,
                            const PanelRequest &request) {
  linalg::GenericOp generic = generalize(rewriter, op);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(generic);
  Location loc = generic.getLoc();
  OpOperand &input = generic->getOpOperand(request.operand);
  AffineMap panelMap = getPanelMap(generic, request);
  AffineMap toPanels = panelMap.compose(
      inverseAndBroadcastProjectedPermutation(getIndexingMap(input)));

  SmallVector<OpFoldResult> extents;
  SmallVector<AffineExpr> lastPoint;
  for (unsigned dimension : llvm::seq(toPanels.getNumDims())) {
    extents.push_back(buildExtent(rewriter, loc, input.get(), dimension));
    lastPoint.push_back(rewriter.getAffineDimExpr(dimension) - 1);
  }
  SmallVector<OpFoldResult> sizes;
  for (AffineExpr index : toPanels.getResults().drop_back())
    sizes.push_back(affine::makeComposedFoldedAffineApply(
        rewriter, loc,
        AffineMap::get(extents.size(), 0, index.replaceDims(lastPoint) + 1),
        extents));
  sizes.push_back(rewriter.getIndexAttr(request.width));

  ArrayRef<char> bytes = getConstantBytes(input.get());
  if (bytes.empty())
    return {generic, {copyInput(rewriter, input, toPanels, sizes)}};
  auto from = cast<RankedTensorType>(input.get().getType());
  RankedTensorType to = from.clone(*getConstantIntValues(sizes));
  Value packed =
      arith::ConstantOp::create(rewriter, loc,
                                DenseElementsAttr::getFromRawBuffer(
                                    to, packBytes(bytes, from, to, toPanels)));
  setOperand(rewriter, input, packed, panelMap);
  return {generic, {}};
}

PreparedOp rota::widenInput(RewriterBase &rewriter, LinalgOp op,
                            int64_t operand) {
  if (!getWidening(op->getOpOperand(operand)))
    return {op, {}};
  linalg::GenericOp generic = generalize(rewriter, op);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(generic);
  OpOperand &input = generic->getOpOperand(operand);
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(rewriter, generic.getLoc(), input.get());
  return {generic,
          {copyInput(rewriter, input,
                     rewriter.getMultiDimIdentityMap(sizes.size()), sizes)}};
}
