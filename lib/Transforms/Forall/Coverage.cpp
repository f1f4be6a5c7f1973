//===- Coverage.cpp - Do a loop's tiles cover a tensor? -------------------===//
//
// A regular grid of tiles is recognized at any size. For any other layout the
// tiles are enumerated, if they are static and few enough.
//
//===----------------------------------------------------------------------===//

#include "Box.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/BitVector.h"

using namespace rota;

static constexpr int64_t kMaxTiles = 1 << 16, kMaxElements = 1 << 22;

/// The unknown of `counter`, unless the loop has one iteration or a dynamic
/// step.
static std::optional<unsigned> getUnknown(const IndexExpr &counter) {
  if (counter.getTerms().size() != 1)
    return std::nullopt;
  return counter.getTerms().front().unknown;
}

static bool isWithin(LoopLikeOpInterface loop, Value value) {
  return !loop.isDefinedOutsideOfLoop(value);
}

std::optional<Cells> rota::matchCells(IndexAlgebra &algebra,
                                      LoopLikeOpInterface loop,
                                      const Span &span) {
  for (auto [dim, counter] : llvm::enumerate(algebra.readCounters(loop))) {
    std::optional<unsigned> unknown = getUnknown(counter);
    int64_t width = unknown ? span.offset.getFactor(*unknown) : 0;
    IndexExpr start = span.offset - counter * width;
    if (width > 0 && span.stride == 1 && algebra.isAtMost(span.size, width) &&
        !algebra.dependsOn(start, [&](Value v) { return isWithin(loop, v); }))
      return Cells{static_cast<unsigned>(dim), start, width};
  }
  return std::nullopt;
}

/// The dimension of `loop` that cuts all of `extent` into such spans.
static std::optional<unsigned> findCutter(IndexAlgebra &algebra,
                                          LoopLikeOpInterface loop,
                                          const Span &span,
                                          const IndexExpr &extent) {
  auto fills = [&](const IndexExpr &width) {
    return span.stride == 1 &&
           algebra.isAtMost(span.size, algebra.max({width, 0})) &&
           algebra.isAtMost(algebra.min({width, extent - span.offset}),
                            span.size);
  };
  SmallVector<IndexExpr> counts = algebra.readTripCounts(loop);
  if (std::optional<Cells> cells = matchCells(algebra, loop, span);
      cells && cells->start == 0 && fills(cells->width) &&
      algebra.isAtMost(extent, counts[cells->loopDim] * cells->width))
    return cells->loopDim;

  // A dynamic width is the loop's step, or an equal share for each iteration.
  for (auto [dim, counter] : llvm::enumerate(algebra.readCounters(loop))) {
    IndexExpr share = algebra.ceilDiv(extent, counts[dim]);
    if (span.offset == algebra.multiply(counter, share) &&
        algebra.isAtMost(1, counts[dim]) && fills(share))
      return dim;
    if (span.offset == algebra.read((*loop.getLoopInductionVars())[dim]) &&
        algebra.read((*loop.getLoopLowerBounds())[dim]) == 0 &&
        algebra.read((*loop.getLoopUpperBounds())[dim]) == extent &&
        fills(algebra.read((*loop.getLoopSteps())[dim])))
      return dim;
  }
  return std::nullopt;
}

static Coverage matchGrid(IndexAlgebra &algebra, LoopLikeOpInterface loop,
                          const Box &box, ArrayRef<IndexExpr> extents) {
  SmallVector<IndexExpr> counts = algebra.readTripCounts(loop);
  BitVector idleDims(counts.size(), true);
  for (auto [span, extent] : llvm::zip_equal(box, extents)) {
    if (span == Span{0, extent})
      continue;
    std::optional<unsigned> dim = findCutter(algebra, loop, span, extent);
    if (!dim || !idleDims.test(*dim))
      return {};
    idleDims.reset(*dim);
  }

  Coverage coverage{true, true};
  for (unsigned dim : idleDims.set_bits()) {
    coverage.isComplete &= algebra.isAtMost(1, counts[dim]);
    coverage.isDisjoint &= algebra.isAtMost(counts[dim], 1);
  }
  return coverage;
}

/// The values of `exprs`, if their product is known and at most `limit`.
static std::optional<SmallVector<int64_t>>
getSmallShape(ArrayRef<IndexExpr> exprs, int64_t limit) {
  SmallVector<int64_t> shape;
  for (const IndexExpr &expr : exprs) {
    int64_t size = expr.getConstant().value_or(0);
    if (size < 1 || size > limit)
      return std::nullopt;
    limit /= size;
    shape.push_back(size);
  }
  return shape;
}

/// The row-major positions of the elements of `box`, if it is within `shape`.
static std::optional<SmallVector<int64_t>>
getPositions(const IndexAlgebra &algebra, const Box &box,
             ArrayRef<int64_t> shape, IndexAlgebra::Assignment iteration) {
  SmallVector<int64_t> positions = {0};
  for (auto [span, extent] : llvm::zip_equal(box, shape)) {
    std::optional<int64_t> offset = algebra.evaluate(span.offset, iteration),
                           size = algebra.evaluate(span.size, iteration),
                           stride = span.stride.getConstant();
    if (!offset || !size || stride < 1 || *offset < 0 ||
        (*size > 0 && *size - 1 > (extent - 1 - *offset) / *stride))
      return std::nullopt;
    SmallVector<int64_t> longer;
    for (int64_t position : positions)
      for (int64_t step = 0; step < *size && *offset < extent; ++step)
        longer.push_back(position * extent + *offset + step * *stride);
    positions = std::move(longer);
  }
  return positions;
}

static Coverage markTiles(IndexAlgebra &algebra, LoopLikeOpInterface loop,
                          ArrayRef<Box> boxes, ArrayRef<IndexExpr> extents) {
  auto counts = getSmallShape(algebra.readTripCounts(loop), kMaxTiles);
  auto shape = getSmallShape(extents, kMaxElements);
  if (!counts || !shape)
    return {};
  SmallVector<IndexExpr> counters = algebra.readCounters(loop);
  SmallVector<int64_t> strides = computeStrides(*counts);
  BitVector covered(llvm::product_of(*shape));
  size_t visits = 0;
  for (int64_t number : llvm::seq(llvm::product_of(*counts))) {
    auto iteration = [&](unsigned unknown) -> std::optional<int64_t> {
      for (auto [dim, counter] : llvm::enumerate(counters))
        if (getUnknown(counter) == unknown)
          return number / strides[dim] % (*counts)[dim];
      return std::nullopt;
    };
    for (const Box &box : boxes) {
      auto positions = getPositions(algebra, box, *shape, iteration);
      if (!positions || visits > 2 * kMaxElements)
        return {};
      visits += positions->size();
      for (int64_t position : *positions)
        covered.set(position);
    }
  }
  return {covered.all(), visits == covered.count()};
}

Coverage rota::getCoverage(IndexAlgebra &algebra, LoopLikeOpInterface loop,
                           ArrayRef<Box> boxes, Value tensor) {
  SmallVector<IndexExpr> extents = algebra.readSizes(tensor);
  if (boxes.size() == 1)
    if (Coverage grid = matchGrid(algebra, loop, boxes.front(), extents);
        grid.isComplete)
      return grid;
  return markTiles(algebra, loop, boxes, extents);
}
