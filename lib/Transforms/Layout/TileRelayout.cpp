//===- TileRelayout.cpp - Loops around a relayout -------------------------===//

#include "Relayout.h"

#include "rota/Transforms/Indices/IndexBuilder.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace rota;

llvm::Error rota::checkRelayoutTiling(Operation *root,
                                      const RelayoutTiling &tiling) {
  if (llvm::Error refusal = checkRelayout(root))
    return refusal;
  size_t rank = RelayoutEditor(root).relayout.sizes.size();
  if (tiling.sizes.size() != rank)
    return refuse(root->getLoc(), "the relayout has " + Twine(rank) +
                                      " loops, but there are " +
                                      Twine(tiling.sizes.size()) + " sizes");
  if (llvm::any_of(tiling.sizes, [](int64_t size) {
        return size < 0 || !llvm::isInt<32>(size);
      }))
    return refuse(root->getLoc(), "a size is negative or too large",
                  "0 leaves a loop whole");
  if (!tiling.order.empty() &&
      (tiling.order.size() != rank || !isPermutationVector(tiling.order)))
    return refuse(root->getLoc(), "the order does not name each of the " +
                                      Twine(rank) + " loops once");
  if (tiling.overlaps && tiling.isParallel)
    return refuse(root->getLoc(), "tiles that overlap would race",
                  "only serial tiles may overlap");
  return llvm::Error::success();
}

/// Builds loops from 0 to `counts`, and moves the insertion point into them.
static SmallVector<Value> buildLoops(OpBuilder &builder, Location loc,
                                     IndexBuilder &indices,
                                     ArrayRef<IndexExpr> counts,
                                     bool isParallel,
                                     SmallVectorImpl<Operation *> &loops) {
  SmallVector<Value> bounds = indices.build(counts);
  if (isParallel) {
    SmallVector<OpFoldResult> mixed = getAsOpFoldResult(bounds);
    if (mixed.empty())
      mixed.push_back(builder.getIndexAttr(1));
    auto forall = scf::ForallOp::create(builder, loc, mixed, ValueRange(),
                                        /*mapping=*/std::nullopt);
    loops.push_back(forall);
    builder.setInsertionPointToStart(forall.getBody());
    return SmallVector<Value>(
        ArrayRef(forall.getInductionVars()).take_front(counts.size()));
  }
  return llvm::map_to_vector(bounds, [&](Value bound) {
    auto loop = scf::ForOp::create(builder, loc, indices.build(0), bound,
                                   indices.build(1));
    loops.push_back(loop);
    builder.setInsertionPointToStart(loop.getBody());
    return loop.getInductionVar();
  });
}

Operation *rota::tileRelayout(RewriterBase &rewriter, Operation *root,
                              const RelayoutTiling &tiling,
                              SmallVectorImpl<Operation *> &loops) {
  RelayoutEditor editor(root);
  IndexAlgebra &algebra = editor.algebra;
  editor.openDest(rewriter);

  Index sizes = editor.relayout.sizes, counts;
  SmallVector<int64_t> tiled;
  for (int64_t position : llvm::seq(std::ssize(sizes))) {
    int64_t dim = tiling.order.empty() ? position : tiling.order[position];
    int64_t size = tiling.sizes[dim];
    if (size == 0 || sizes[dim] == 1 ||
        (size > 1 && algebra.isAtMost(sizes[dim], size)))
      continue;
    tiled.push_back(dim);
    std::optional<int64_t> bound = tiling.hasFixedCounts
                                       ? algebra.getUpperBound(sizes[dim])
                                       : std::nullopt;
    counts.push_back(algebra.ceilDiv(bound ? *bound : sizes[dim], size));
  }
  IndexBuilder indices(algebra, rewriter, editor.loc);
  SmallVector<Value> numbers = buildLoops(rewriter, editor.loc, indices, counts,
                                          tiling.isParallel, loops);

  Index origin(sizes.size()), tests;
  for (auto [dim, number] : llvm::zip_equal(tiled, numbers)) {
    int64_t size = tiling.sizes[dim];
    origin[dim] = algebra.read(number) * size;
    if (tiling.hasFixedCounts && !algebra.isAtMost(origin[dim] + 1, sizes[dim]))
      tests.push_back(sizes[dim] - 1 - origin[dim]);
    if (size > 1 && tiling.overlaps)
      origin[dim] =
          algebra.min({origin[dim], algebra.max({sizes[dim] - size, 0})});
    sizes[dim] =
        size == 1
            ? 1
            : algebra.min(
                  {size, sizes[dim] - (tiling.overlaps ? 0 : origin[dim])});
  }
  if (!tests.empty())
    rewriter.setInsertionPoint(scf::IfOp::create(rewriter, editor.loc,
                                                 indices.buildTest(tests),
                                                 /*withElseRegion=*/false)
                                   .thenYield());
  Operation *tile = editor.build(
      rewriter, editor.reindex(editor.relayout, sizes, [&](Index point) {
        for (auto [coordinate, start] : llvm::zip_equal(point, origin))
          coordinate = coordinate + start;
        return point;
      }));
  editor.finish(rewriter);
  return tile;
}
