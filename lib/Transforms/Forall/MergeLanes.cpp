//===- MergeLanes.cpp - Warps and lanes as threads ------------------------===//

#include "Effects.h"
#include "FuseProducer.h"
#include "LoopResults.h"
#include "Views.h"
#include "rota/Dialect/CollectiveOps.h"
#include "rota/Transforms/Forall/Fusion.h"
#include "rota/Transforms/GPU/Team.h"

using namespace rota;

namespace {
class LaneMerger {
public:
  explicit LaneMerger(scf::ForallOp warps)
      : warps(warps), algebra(warps.getContext()) {}

  llvm::Error analyze();
  scf::ForallOp operator()(RewriterBase &rewriter);

private:
  llvm::Error findLanes();
  llvm::Error addWrites(unsigned number);

  /// An insert of the lane loop, as one into a result of the warp loop.
  struct ThreadWrite {
    tensor::ParallelInsertSliceOp insert;
    unsigned number;
    Tile place;
  };

  scf::ForallOp warps, lanes;
  IndexAlgebra algebra;
  /// Of the thread loop, with the dimension that varies fastest last.
  SmallVector<IndexExpr> lower, upper, steps;
  SmallVector<Value> inductionVars;
  SmallVector<ThreadWrite, 1> writes;
};
} // namespace

llvm::Error LaneMerger::findLanes() {
  if (getWorker(warps) != Worker::Warp)
    return refuse(warps.getLoc(), "the loop is not mapped to warps");
  SmallVector<scf::ForallOp> inner;
  warps.getBody()->walk([&](scf::ForallOp loop) {
    if (getWorker(loop))
      inner.push_back(loop);
  });
  if (inner.size() != 1 || inner.front()->getParentOp() != warps ||
      getWorker(inner.front()) != Worker::Thread)
    return refuse(warps.getLoc(),
                  "the loop does not hold exactly one lane loop",
                  "fuse and hoist its lane loops first");
  lanes = inner.front();
  for (scf::ForallOp loop : {warps, lanes})
    if (llvm::Error refusal = checkMapping(loop))
      return refusal;

  for (Operation &op : warps.getBody()->without_terminator())
    if (&op != lanes)
      if (llvm::Error refusal = checkMovable(&op))
        return refusal;
  if (lanes.walk([](CollectiveOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return refuse(lanes.getLoc(),
                  "the lanes share a tile that only their warp waits for");
  // A shuffle still finds its neighbours if the warps stay as they are.
  IndexExpr count = 1;
  for (const IndexExpr &factor : algebra.readTripCounts(lanes))
    count = algebra.multiply(count, factor);
  if (count != getThreadCount(Worker::Warp))
    return checkThreadNeutral(lanes);
  return llvm::Error::success();
}

llvm::Error LaneMerger::addWrites(unsigned number) {
  SmallVector<Write> outerWrites = getWrites(algebra, warps, number);
  for (auto [position, outer] : llvm::enumerate(outerWrites)) {
    auto result = dyn_cast<OpResult>(outer.insert.getSource());
    if (!result || result.getOwner() != lanes)
      return refuse(outer.insert.getLoc(),
                    "this tile is not a result of the lane loop",
                    "fuse what computes it into the lane loop first");
    for (const Write &earlier : ArrayRef(outerWrites).take_front(position))
      if (!areDisjoint(algebra, earlier.box, outer.box))
        return refuse(outer.insert.getLoc(),
                      "two tiles that a warp writes may overlap");

    auto init = lanes.getTiedOpOperand(result)
                    ->get()
                    .getDefiningOp<tensor::ExtractSliceOp>();
    if (!init || init.getSource() != outer.insert.getDest() ||
        readBox(algebra, init) != outer.box)
      if (llvm::Error refusal =
              checkInitIsOverwritten(algebra, lanes, result.getResultNumber()))
        return refusal;

    for (Write &inner : getWrites(algebra, lanes, result.getResultNumber())) {
      llvm::SmallBitVector dropped = outer.insert.getDroppedDims();
      Box box = compose(algebra, outer.box, dropped, inner.box);
      llvm::SmallBitVector kept = ~dropped;
      for (auto [innerDim, dim] : llvm::enumerate(kept.set_bits()))
        dropped[dim] = inner.insert.getDroppedDims().test(innerDim);
      writes.push_back({inner.insert, number, {nullptr, box, dropped}});
    }
  }
  return llvm::Error::success();
}

llvm::Error LaneMerger::analyze() {
  if (llvm::Error refusal = findLanes())
    return refusal;
  for (Value result : lanes.getResults())
    for (OpOperand *use : getReaders(result))
      if (use->getOwner()->getParentOp() != warps.getTerminator())
        return refuse(
            use->getOwner()->getLoc(),
            "an op reads the lane loop's result, of which each thread "
            "would have only its own tile",
            "fuse that op into the lane loop first");

  for (scf::ForallOp loop : {warps, lanes})
    for (unsigned dim : getDimensionOrder(loop)) {
      lower.push_back(algebra.read(loop.getMixedLowerBound()[dim]));
      upper.push_back(algebra.read(loop.getMixedUpperBound()[dim]));
      steps.push_back(algebra.read(loop.getMixedStep()[dim]));
      inductionVars.push_back(loop.getInductionVar(dim));
      if (dependsOn(algebra, Span{lower.back(), upper.back(), steps.back()},
                    [&](Value value) {
                      return !warps.isDefinedOutsideOfLoop(value);
                    }))
        return refuse(lanes.getLoc(),
                      "the lane loop's bounds differ between the warps");
    }
  for (unsigned number : llvm::seq(warps.getNumResults()))
    if (llvm::Error refusal = addWrites(number))
      return refusal;
  return llvm::Error::success();
}

scf::ForallOp LaneMerger::operator()(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  Location loc = warps.getLoc();
  for (OpResult result : lanes.getResults()) {
    eraseIdleUsers(rewriter, result);
    readInitDirectly(rewriter, lanes, result.getResultNumber());
  }
  // Each thread then slices its own tiles, and not its warp's.
  for (Operation *op = lanes->getPrevNode(); op;) {
    Operation *slice = std::exchange(op, op->getPrevNode());
    if (isa<tensor::ExtractSliceOp>(slice))
      sinkProducer(rewriter, slice, lanes);
  }

  rewriter.setInsertionPoint(warps);
  std::array<SmallVector<OpFoldResult>, 3> bounds = {
      algebra.build(rewriter, loc, lower), algebra.build(rewriter, loc, upper),
      algebra.build(rewriter, loc, steps)};
  auto threads = scf::ForallOp::create(rewriter, loc, bounds[0], bounds[1],
                                       bounds[2], warps.getOutputs(),
                                       /*mapping=*/std::nullopt);
  mapTo(rewriter, threads, Worker::Thread);
  TileBuilder tiles(rewriter, algebra, loc);
  for (auto [insert, number, place] : writes) {
    place.value = insert.getSource();
    tiles.addWrite(threads, number, place);
  }

  IRMapping renamed;
  renamed.map(inductionVars, threads.getInductionVars());
  auto rename = [&](scf::ForallOp loop) {
    return llvm::map_to_vector(loop.getInductionVars(),
                               [&](Value old) { return renamed.lookup(old); });
  };
  for (Operation &insert :
       llvm::make_early_inc_range(warps.getTerminator().getYieldingOps()))
    rewriter.eraseOp(&insert);
  inlineBody(rewriter, lanes, lanes, rename(lanes));
  rewriter.replaceAllUsesWith(warps.getRegionOutArgs(),
                              threads.getRegionOutArgs());
  rewriter.replaceAllUsesWith(warps.getResults(), threads.getResults());
  inlineBody(rewriter, warps, &threads.getBody()->front(), rename(warps));
  return threads;
}

llvm::Expected<ForallEdit> rota::planLaneMerge(scf::ForallOp warps) {
  LaneMerger merger(warps);
  if (llvm::Error refusal = merger.analyze())
    return refusal;
  return std::move(merger);
}
