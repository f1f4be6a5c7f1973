//===- Views.cpp - Tiles through reshapes and slices ----------------------===//
//
// A run of a collapsed dimension is a box of its expanded dimensions only if it
// has the form 1 x ... x 1 x n x whole x ... x whole. Any other is widened.
//
//      4 x 6        24            . . . . . .        . . . . . .
//      [1..3, 2..4) -> [6..18)    . . x x . .   ->   x x x x x x
//                                 . . x x . .        x x x x x x
//
//===----------------------------------------------------------------------===//

#include "Views.h"

using namespace rota;

bool rota::isReshape(Operation *op) {
  return isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op);
}

bool rota::isView(Operation *op) {
  if (auto cast = dyn_cast<tensor::CastOp>(op))
    return cast.getSource().getType().hasRank() && cast.getType().hasRank();
  return isReshape(op) || isa<tensor::ExtractSliceOp>(op);
}

static SmallVector<ReassociationIndices, 4> getGroups(Operation *reshape) {
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape))
    return expand.getReassociationIndices();
  return cast<tensor::CollapseShapeOp>(reshape).getReassociationIndices();
}

/// Widens `spans` of dimensions with `extents`, and returns the run they form.
static Span collapseSpans(IndexAlgebra &algebra, MutableArrayRef<Span> spans,
                          ArrayRef<IndexExpr> extents) {
  Span run{0, 1};
  for (auto [span, extent] : llvm::zip_equal(spans, extents)) {
    if (run.size != 1)
      span = {0, extent};
    run = {algebra.multiply(run.offset, extent) + span.offset,
           algebra.multiply(run.size, span.size)};
  }
  return run;
}

/// The least spans of dimensions with `extents` that contain `run`.
static Box expandRun(IndexAlgebra &algebra, const Span &run,
                     ArrayRef<IndexExpr> extents) {
  Box spans = llvm::map_to_vector<0>(
      extents, [](const IndexExpr &extent) { return Span{0, extent}; });
  if (llvm::any_of(extents.drop_front(), [](const IndexExpr &extent) {
        return extent.getConstant() < 1;
      }))
    return spans;

  IndexExpr stride = 1, offset = run.offset;
  for (const IndexExpr &extent : extents.drop_front())
    stride = algebra.multiply(stride, extent);
  for (auto [dim, span] : llvm::enumerate(spans)) {
    if (dim > 0)
      stride = algebra.floorDiv(stride, extents[dim]);
    span.offset = algebra.floorDiv(offset, stride);
    offset = algebra.mod(offset, stride);
    if (stride == 1 || !algebra.isAtMost(offset + run.size, stride)) {
      span.size = algebra.ceilDiv(offset + run.size, stride);
      break;
    }
    span.size = 1;
  }
  // Once the stride is 1, the later dimensions have one element.
  return spans;
}

/// Returns the expanded and the collapsed form of `box`, which is either.
static std::pair<Box, Box> widen(IndexAlgebra &algebra, Operation *reshape,
                                 const Box &box, bool isExpanded) {
  SmallVector<IndexExpr> extents = algebra.readSizes(
      isa<tensor::ExpandShapeOp>(reshape) ? reshape->getResult(0)
                                          : reshape->getOperand(0));
  Box expanded = isExpanded ? box : Box(extents.size(), Span{0, 1}), collapsed;
  for (auto [dim, group] : llvm::enumerate(getGroups(reshape))) {
    auto sizes = ArrayRef(extents).slice(group.front(), group.size());
    auto spans = MutableArrayRef(expanded).slice(group.front(), group.size());
    if (!isExpanded)
      llvm::copy(expandRun(algebra, box[dim], sizes), spans.begin());
    collapsed.push_back(collapseSpans(algebra, spans, sizes));
  }
  return {expanded, collapsed};
}

ViewedBox rota::widenInSource(IndexAlgebra &algebra, Operation *reshape,
                              const Box &box) {
  bool collapses = isa<tensor::CollapseShapeOp>(reshape);
  auto [expanded, collapsed] = widen(algebra, reshape, box, collapses);
  return collapses ? ViewedBox{expanded, collapsed}
                   : ViewedBox{collapsed, expanded};
}

ViewedBox rota::widenInResult(IndexAlgebra &algebra, Operation *view,
                              const Box &box) {
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(view))
    return {
        compose(algebra, readBox(algebra, slice), slice.getDroppedDims(), box),
        box};
  if (!isReshape(view))
    return {box, box};
  bool expands = isa<tensor::ExpandShapeOp>(view);
  auto [expanded, collapsed] = widen(algebra, view, box, expands);
  return expands ? ViewedBox{collapsed, expanded}
                 : ViewedBox{expanded, collapsed};
}

Box rota::compose(IndexAlgebra &algebra, Box outer,
                  const llvm::SmallBitVector &droppedDims, const Box &inner) {
  const Span *part = inner.begin();
  for (auto [dim, span] : llvm::enumerate(outer)) {
    if (droppedDims.test(dim))
      continue;
    span = {span.offset + algebra.multiply(part->offset, span.stride),
            part->size,
            part->size == 1 ? 1 : algebra.multiply(part->stride, span.stride)};
    ++part;
  }
  return outer;
}

Value rota::reshapeTile(TileBuilder &tiles, Operation *reshape,
                        const Tile &tile, const Box &box) {
  Value source = tiles.getFullRank(tile);
  if (box.size() > tile.box.size())
    return tiles.createExpand(source, getGroups(reshape), box);
  if (box.size() < tile.box.size())
    return tensor::CollapseShapeOp::create(tiles.rewriter, tiles.loc, source,
                                           getGroups(reshape));
  return source;
}

Tile rota::createViewTile(TileBuilder &tiles, Operation *view, const Box &box) {
  auto [inSource, inResult] = widenInResult(tiles.algebra, view, box);
  auto slice = dyn_cast<tensor::ExtractSliceOp>(view);
  Value part = tiles.createSlice(view->getOperand(0), inSource,
                                 slice ? slice.getDroppedDims()
                                       : llvm::SmallBitVector());
  if (isReshape(view))
    part = reshapeTile(tiles, view, {part, inSource}, inResult);
  return {part, inResult};
}
