//===- FuseRecomputing.cpp - A producer run for each read -----------------===//
//
// Workers that share no memory compute what they read themselves.
//
//   %t = forall (i) { tile(i) }         forall (j) {
//   forall (j) {                  =>      for each i that meets window(j)
//     read window(j) of %t                  put tile(i), clipped, in the window
//   }                                   }
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "Effects.h"
#include "FuseForalls.h"
#include "FuseProducer.h"
#include "LoopResults.h"
#include "Views.h"
#include "rota/Transforms/GPU/Mapping.h"

using namespace rota;

/// The counters of the iterations that may write to `window` of a result.
static Box findIterations(IndexAlgebra &algebra, OpResult result,
                          const Box &window) {
  auto producer = cast<scf::ForallOp>(result.getOwner());
  SmallVector<IndexExpr> counts = algebra.readTripCounts(producer);
  SmallVector<SmallVector<IndexExpr>> begins(counts.size()),
      ends(counts.size());
  for (const Write &write :
       getWrites(algebra, producer, result.getResultNumber())) {
    SmallVector<IndexExpr> begin(counts.size(), 0), end = counts;
    for (auto [span, frame] : llvm::zip_equal(write.box, window))
      if (std::optional<Cells> cells = matchCells(algebra, producer, span)) {
        IndexExpr offset = frame.offset - cells->start;
        unsigned dim = cells->loopDim;
        begin[dim] =
            algebra.max({begin[dim], algebra.floorDiv(offset, cells->width)});
        end[dim] = algebra.min(
            {end[dim], algebra.ceilDiv(offset + frame.size, cells->width)});
      }
    for (size_t dim : llvm::seq(counts.size())) {
      begins[dim].push_back(begin[dim]);
      ends[dim].push_back(end[dim]);
    }
  }

  Box iterations(counts.size(), Span{0, 0});
  for (auto [span, begin, end] : llvm::zip_equal(iterations, begins, ends))
    if (!begin.empty())
      span = {algebra.min(begin), algebra.max(end) - algebra.min(begin)};
  return iterations;
}

/// Whether `op` lies in a loop with narrower workers than those of `loop`.
static bool isInNarrowerLoop(Operation *op, scf::ForallOp loop) {
  do
    op = op->getParentOp();
  while (op && !getWorker(op));
  return op && getWorker(loop) && getWorker(op) > getWorker(loop);
}

/// Runs one iteration of the loop that defines `result`, on `part` of it.
static Value runIteration(TileBuilder &tiles, OpResult result,
                          ArrayRef<IndexExpr> counters, const Tile &part) {
  IndexAlgebra &algebra = tiles.algebra;
  RewriterBase &rewriter = tiles.rewriter;
  auto copy = cast<scf::ForallOp>(rewriter.clone(*result.getOwner()));
  // There is no team left to share its inner loops.
  if (isInNarrowerLoop(copy, copy))
    copy.getBody()->walk([&](scf::ForallOp inner) {
      rewriter.modifyOpInPlace(inner, [&] { inner.removeMappingAttr(); });
    });
  SmallVector<Value> inductionVars;
  rewriter.setInsertionPoint(copy);
  for (auto [variable, counter, lower, step] :
       llvm::zip_equal(copy.getInductionVars(), counters,
                       algebra.read(copy.getMixedLowerBound()),
                       algebra.read(copy.getMixedStep()))) {
    algebra.bind(variable, lower + algebra.multiply(counter, step));
    inductionVars.push_back(tiles.createInductionVar(lower, counter, step));
  }

  unsigned number = result.getResultNumber();
  SmallVector<Write> writes = getWrites(algebra, copy, number);
  for (const Read &read : getReads(algebra, copy.getRegionOutArgs()[number]))
    if (contains(algebra, part.box, read.box) &&
        findWrite(algebra, writes, read.box))
      tiles.redirect(read, part);
  for (unsigned other : llvm::seq(copy.getNumResults()))
    readInitDirectly(rewriter, copy, other);

  rewriter.setInsertionPointAfter(copy);
  Value updated = part.value;
  for (const Write &write : writes)
    updated =
        tiles.createInsert(tiles.clip(write.getTile(), part.box), updated);
  inlineBody(rewriter, copy, copy, inductionVars);
  return updated;
}

static Value runIterations(TileBuilder &tiles, OpResult result,
                           ArrayRef<Span> iterations,
                           SmallVector<IndexExpr> counters, const Tile &part) {
  if (iterations.empty())
    return runIteration(tiles, result, counters, part);
  counters.push_back(iterations.front().offset);
  if (iterations.front().size == 1)
    return runIterations(tiles, result, iterations.drop_front(), counters,
                         part);

  RewriterBase &rewriter = tiles.rewriter;
  auto bounds = llvm::map_to_vector(
      std::array<IndexExpr, 3>{0, iterations.front().size, 1},
      [&](const IndexExpr &bound) {
        return tiles.algebra.buildValue(rewriter, tiles.loc, bound);
      });
  auto loop = scf::ForOp::create(rewriter, tiles.loc, bounds[0], bounds[1],
                                 bounds[2], part.value);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(loop.getBody());
  counters.back() =
      counters.back() + tiles.algebra.read(loop.getInductionVar());
  Value updated = runIterations(tiles, result, iterations.drop_front(),
                                counters, {loop.getRegionIterArg(0), part.box});
  scf::YieldOp::create(rewriter, tiles.loc, updated);
  return loop.getResult(0);
}

static void recompute(RewriterBase &rewriter, OpOperand &use,
                      scf::ForallOp consumer, bool keepsInit) {
  auto result = cast<OpResult>(use.get());
  auto producer = cast<scf::ForallOp>(result.getOwner());
  IndexAlgebra algebra(producer.getContext());
  TileBuilder tiles(rewriter, algebra, producer.getLoc());
  Read read = getRead(algebra, use);
  auto [window, site] = getDemand(algebra, read, consumer);
  Box iterations = findIterations(algebra, result, window);

  rewriter.setInsertionPoint(site);
  Value start =
      keepsInit
          ? tiles.createSlice(producer.getTiedOpOperand(result)->get(), window)
          : tiles.createEmpty(getSizes(window), getElementTypeOrSelf(result));
  tiles.redirect(
      read,
      {runIterations(tiles, result, iterations, {}, {start, window}), window});
}

/// What the consumer's reads ask of the tensor that `flow` starts from.
static SmallVector<Demand> collectDemands(IndexAlgebra &algebra,
                                          const Flow &flow,
                                          scf::ForallOp consumer) {
  auto demands = llvm::map_to_vector(flow.readers, [&](OpOperand *use) {
    return getDemand(algebra, getRead(algebra, *use), consumer);
  });
  for (const Flow &viewed : flow.views)
    for (auto [box, site] : collectDemands(algebra, viewed, consumer)) {
      box = widenInResult(algebra, viewed.view, box).inSource;
      demands.push_back(
          {hasPlainStrides(box)
               ? getHull(algebra, box)
               : readWholeBox(algebra, viewed.view->getOperand(0)),
           site});
    }
  return demands;
}

static void sinkViews(RewriterBase &rewriter, const Flow &flow,
                      scf::ForallOp consumer) {
  for (const Flow &viewed : flow.views) {
    sinkViews(rewriter, viewed, consumer);
    sinkProducer(rewriter, viewed.view, consumer);
  }
}

llvm::Expected<ForallEdit> rota::planRecomputingFusion(const LoopPair &pair,
                                                       FusionBudget &budget) {
  scf::ForallOp producer = pair.producer, consumer = pair.consumer;
  IndexAlgebra algebra(producer.getContext());
  TileCounter bytes;
  double runs = 0;
  SmallVector<bool> keepsInit;
  for (auto [result, flow] :
       llvm::zip_equal(producer.getResults(), pair.flows)) {
    unsigned number = result.getResultNumber();
    keepsInit.push_back(needsInit(algebra, producer, number));
    Type element = getElementTypeOrSelf(result);
    SmallVector<Write> writes = getWrites(algebra, producer, number);
    for (Write &write : writes)
      if (!hasPlainStrides(write.box))
        return refuse(write.insert.getLoc(),
                      "a stride of this tile is no positive constant");
    for (auto [window, site] : collectDemands(algebra, flow, consumer)) {
      if (isInNarrowerLoop(site, consumer))
        if (llvm::Error refusal = checkThreadNeutral(producer))
          return refusal;
      runs += estimateRuns(algebra, site, consumer) *
              estimateProduct(
                  algebra, getSizes(findIterations(algebra, result, window)));
      bytes.addContents(producer);
      bytes.addTemporary(algebra, site->getParentOp(), window, element);
      for (const Write &write : writes)
        bytes.addTemporary(algebra, site->getParentOp(), write.box, element);
    }
  }
  if (llvm::Error refusal = budget.checkRecompute(
          producer,
          runs / estimateProduct(algebra, algebra.readTripCounts(producer))))
    return refusal;
  if (llvm::Error refusal = budget.reserve(consumer, bytes.total, producer))
    return refusal;

  return [=, flows = pair.flows,
          body = consumer.getBody()](RewriterBase &rewriter) mutable {
    OpBuilder::InsertionGuard guard(rewriter);
    consumer = cast<scf::ForallOp>(body->getParentOp());
    for (auto [result, flow, keeps] :
         llvm::zip_equal(producer.getResults(), flows, keepsInit)) {
      sinkViews(rewriter, flow, consumer);
      for (OpOperand *use : getReaders(result))
        recompute(rewriter, *use, consumer, keeps);
      eraseIdleUsers(rewriter, result);
    }
    rewriter.eraseOp(producer);
    return consumer;
  };
}
