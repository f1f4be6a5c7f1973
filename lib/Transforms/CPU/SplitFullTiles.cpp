//===- SplitFullTiles.cpp - Full and edge tiles ---------------------------===//

#include "rota/Transforms/CPU/SplitFullTiles.h"

#include "LowerBounds.h"
#include "TileGeometry.h"

#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "mlir/IR/Dominance.h"

using namespace rota;

llvm::Expected<SplitTilesPlan>
rota::planSplitFullTiles(ArrayRef<linalg::LinalgOp> tiles, int64_t dim) {
  SplitTilesPlan plan;
  for (linalg::LinalgOp tile : tiles) {
    if (llvm::Error refusal = checkLoopDim(tile, dim))
      return refusal;
    plan.tiles.push_back(tile);
    OpFoldResult size = findLoopSize(tile, dim);
    if (size && getConstantIntValue(size))
      continue;
    scf::ForOp loop = findTilingLoop(size);
    if (!loop || loop.getUnsignedCmp())
      return refuse(tile.getLoc(),
                    "no scf.for tiles dimension " + Twine(dim) + " of the op",
                    "tile that dimension with transform.rota.tile first");
    plan.raggedLoops[tile] = loop;
  }
  return plan;
}

/// Whether `size` is that of a tensor or slice that exists when `op` runs.
static bool isExtentAt(Operation *op, Value size) {
  if (size.getDefiningOp<ShapedDimOpInterface>())
    return true;
  return llvm::any_of(size.getUsers(), [&](Operation *user) {
    auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(user);
    return slice && llvm::is_contained(slice.getSizes(), size) &&
           DominanceInfo().properlyDominates(user, op);
  });
}

static bool mayStartPastItsEnd(scf::ForOp loop) {
  Value begin = loop.getLowerBound(), end = loop.getUpperBound();
  return !isAtMost(begin, end) &&
         !(isZeroInteger(begin) && isExtentAt(loop, end));
}

/// Returns the loop of the short iteration, or null if none is short.
static scf::ForOp peelShortIteration(RewriterBase &rewriter, scf::ForOp loop) {
  bool needsClamp = mayStartPastItsEnd(loop);
  scf::ForOp edge;
  if (failed(scf::peelForLoopAndSimplifyBounds(rewriter, loop, edge)))
    return nullptr;
  // Upstream rounds the end down to a whole step, even to before the start, and
  // then runs an iteration that the loop did not have.
  if (needsClamp) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(edge);
    Value begin = rewriter.createOrFold<arith::MaxSIOp>(
        loop.getLoc(), edge.getLowerBound(), loop.getLowerBound());
    rewriter.modifyOpInPlace(edge, [&] { edge.setLowerBound(begin); });
  }
  return edge;
}

/// Inner loops come first, so that an outer loop's copy has them split too.
static SmallVector<scf::ForOp> orderLoops(const SplitTilesPlan &plan) {
  SmallVector<scf::ForOp> loops;
  for (Operation *tile : plan.tiles)
    if (scf::ForOp loop = plan.raggedLoops.lookup(tile);
        loop && !llvm::is_contained(loops, loop))
      loops.insert(
          llvm::find_if(
              loops, [&](scf::ForOp other) { return other->isAncestor(loop); }),
          loop);
  return loops;
}

/// The linalg ops of `loop`, in an order that its copies share.
static SmallVector<Operation *> getLinalgOps(scf::ForOp loop) {
  SmallVector<Operation *> ops;
  loop.walk([&](linalg::LinalgOp op) { ops.push_back(op); });
  return ops;
}

SplitTiles rota::splitFullTiles(RewriterBase &rewriter,
                                const SplitTilesPlan &plan) {
  SplitTiles split{plan.tiles, {}};
  DenseMap<Operation *, scf::ForOp> raggedLoops = plan.raggedLoops;
  for (scf::ForOp loop : orderLoops(plan)) {
    scf::ForOp edgeLoop = peelShortIteration(rewriter, loop);
    if (!edgeLoop)
      continue;
    for (auto [op, twin] :
         llvm::zip_equal(getLinalgOps(loop), getLinalgOps(edgeLoop))) {
      scf::ForOp ragged = raggedLoops.lookup(op);
      if (ragged == loop || llvm::is_contained(split.edges, op))
        split.edges.push_back(twin);
      else if (llvm::is_contained(split.full, op))
        split.full.push_back(twin);
      raggedLoops[twin] = ragged;
    }
  }
  return split;
}
