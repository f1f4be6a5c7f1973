//===- FuseProducer.cpp - Tiles made where they are read ------------------===//

#include "FuseProducer.h"

#include "Costs.h"
#include "Effects.h"
#include "LinalgTiles.h"
#include "LoopResults.h"
#include "Views.h"
#include "rota/Dialect/CollectiveOps.h"
#include "rota/Dialect/GatherSlices.h"
#include "rota/Transforms/Forall/Fusion.h"

using namespace rota;

Demand rota::getDemand(IndexAlgebra &algebra, const Read &read,
                       scf::ForallOp loop) {
  Operation *reader = read.use->getOwner(), *site = reader;
  // The body of any other op is no place for work on tensors.
  for (Operation *op = reader->getParentOp(); op != loop;
       op = op->getParentOp())
    if (!isa<scf::ForOp, scf::ForallOp, scf::IfOp, scf::WhileOp, CollectiveOp>(
            op))
      site = op;
  if (site != reader || !hasPlainStrides(read.box))
    return {readWholeBox(algebra, read.use->get()), site};
  return {getHull(algebra, read.box), site};
}

SmallVector<OpOperand *> rota::getReadersIn(scf::ForallOp loop, Value tensor) {
  return llvm::filter_to_vector(getReaders(tensor), [&](OpOperand *use) {
    return loop->isProperAncestor(use->getOwner());
  });
}

static Value createPadTile(TileBuilder &tiles, tensor::PadOp pad,
                           const Box &box) {
  IndexAlgebra &algebra = tiles.algebra;
  Box source = readWholeBox(algebra, pad.getSource());
  SmallVector<IndexExpr> low, high;
  for (auto [inside, span, before] :
       llvm::zip_equal(source, box, algebra.read(pad.getMixedLowPad()))) {
    auto clamp = [&](const IndexExpr &index, const IndexExpr &limit) {
      return algebra.min({algebra.max({index, 0}), limit});
    };
    IndexExpr begin = clamp(span.offset - before, inside.size);
    IndexExpr end = clamp(span.offset + span.size - before, inside.size);
    low.push_back(clamp(before - span.offset, span.size));
    high.push_back(span.size - low.back() - (end - begin));
    // The minimum gives the size a bound where the proof would not find one.
    inside = {begin, algebra.min({end - begin, span.size})};
  }

  Value value = pad.getConstantPaddingValue();
  if (pad.getRegion().isAncestor(value.getParentRegion()))
    value = tiles.rewriter.clone(*value.getDefiningOp())->getResult(0);
  Value part = tiles.createSlice(pad.getSource(), source);
  SmallVector<OpFoldResult> lows =
      algebra.build(tiles.rewriter, tiles.loc, low);
  return tensor::PadOp::create(
      tiles.rewriter, tiles.loc, getTileType(pad, box), part, lows,
      algebra.build(tiles.rewriter, tiles.loc, high), value, pad.getNofold());
}

/// The tile `box` of `result`, computed into that part of `dest`.
static Value createResultTile(TileBuilder &tiles, OpResult result,
                              const Box &box, Value dest) {
  auto op = cast<linalg::LinalgOp>(result.getOwner());
  OpOperand *init = op.getDpsInitOperand(result.getResultNumber());
  return createLinalgTile(tiles, op, getIterations(tiles.algebra, *init, box),
                          [&](OpOperand &operand, const Box &part) {
                            return tiles.createSlice(
                                dest && &operand == init ? dest : operand.get(),
                                part);
                          })
      ->getResult(result.getResultNumber());
}

/// Likewise.
static Value createGatherTile(TileBuilder &tiles, GatherOp gather,
                              const Box &box, Value dest) {
  auto origin = llvm::map_to_vector(box, [&](const Span &span) {
    return tiles.algebra.build(tiles.rewriter, tiles.loc, span.offset);
  });
  Value place = tiles.createSlice(dest ? dest : gather.getDest(), box);
  return gatherTile(tiles.rewriter, gather, origin, place).getResult();
}

static void serve(RewriterBase &rewriter, OpResult result, OpOperand &use,
                  scf::ForallOp loop, Value dest = nullptr) {
  Operation *producer = result.getOwner();
  IndexAlgebra algebra(rewriter.getContext());
  TileBuilder tiles(rewriter, algebra, producer->getLoc());
  Read read = getRead(algebra, use);
  auto [box, site] = getDemand(algebra, read, loop);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(site);
  // Two slices compose exactly. A hull would take in other workers' elements.
  if (isa<tensor::ExtractSliceOp>(producer) && site == use.getOwner() &&
      hasPlainStrides(read.box))
    box = read.box;
  if (isView(producer))
    tiles.redirect(read, createViewTile(tiles, producer, box));
  else if (auto pad = dyn_cast<tensor::PadOp>(producer))
    tiles.redirect(read, {createPadTile(tiles, pad, box), box});
  else if (auto gather = dyn_cast<GatherOp>(producer))
    tiles.redirect(read, {createGatherTile(tiles, gather, box, dest), box});
  else
    tiles.redirect(read, {createResultTile(tiles, result, box, dest), box});
}

void rota::sinkProducer(RewriterBase &rewriter, Operation *producer,
                        scf::ForallOp loop) {
  for (OpResult result : producer->getResults())
    for (OpOperand *use : getReadersIn(loop, result))
      serve(rewriter, result, *use, loop);
  if (!llvm::all_of(producer->getResults(),
                    [](Value result) { return getReaders(result).empty(); }))
    return;
  for (Value result : producer->getResults())
    eraseIdleUsers(rewriter, result);
  rewriter.eraseOp(producer);
}

/// Has each iteration of `loop` compute its own tile of the init `number` in
/// place, starting from the destination of the op that computed all of it.
static void fuseInitInPlace(RewriterBase &rewriter, scf::ForallOp loop,
                            unsigned number) {
  OpOperand &init = loop.getOutputsMutable()[number];
  auto result = cast<OpResult>(init.get());
  Value shared = loop.getRegionOutArgs()[number];
  for (OpOperand *use : getReaders(shared))
    serve(rewriter, result, *use, loop, shared);
  rewriter.modifyOpInPlace(loop, [&] {
    init.set(cast<DestinationStyleOpInterface>(result.getOwner())
                 .getTiedOpOperand(result)
                 ->get());
  });
}

static bool readsOnlyOwnTiles(IndexAlgebra &algebra, scf::ForallOp loop,
                              unsigned number) {
  SmallVector<Write> writes = getWrites(algebra, loop, number);
  return llvm::all_of(getReads(algebra, loop.getRegionOutArgs()[number]),
                      [&](const Read &read) {
                        return findWrite(algebra, writes,
                                         getDemand(algebra, read, loop).box);
                      });
}

static llvm::Error checkProducer(Operation *producer) {
  if (auto op = dyn_cast<linalg::LinalgOp>(producer))
    return checkTilable(op);
  if (isa<GatherOp>(producer))
    return checkMovable(producer);
  auto pad = dyn_cast<tensor::PadOp>(producer);
  if (pad && !pad.getConstantPaddingValue())
    return refuse(pad.getLoc(), "the padding value depends on the index");
  if (!pad && !isView(producer))
    return refuse(
        producer->getLoc(), "the op cannot be computed tile by tile",
        "a linalg op, a gather, a pad, a reshape, a slice or a cast can");
  return llvm::Error::success();
}

llvm::Expected<ForallEdit> rota::planProducerFusion(Operation *producer,
                                                    scf::ForallOp loop,
                                                    FusionBudget &budget) {
  if (llvm::Error refusal = checkProducer(producer))
    return refusal;
  if (loop->isAncestor(producer))
    return refuse(producer->getLoc(), "the op is in the loop already");

  IndexAlgebra algebra(loop.getContext());
  SmallVector<OpOperand *> readers;
  SmallVector<unsigned> inPlace, detached;
  for (auto [number, init] : llvm::enumerate(loop.getOutputs())) {
    if (init.getDefiningOp() != producer)
      continue;
    if (llvm::Error refusal = checkInitIsOverwritten(algebra, loop, number))
      return refusal;
    if (isa<linalg::LinalgOp, GatherOp>(producer) &&
        readsOnlyOwnTiles(algebra, loop, number)) {
      inPlace.push_back(number);
      continue;
    }
    detached.push_back(number);
    llvm::append_range(readers, getReaders(loop.getRegionOutArgs()[number]));
  }
  for (Value result : producer->getResults())
    llvm::append_range(readers, getReadersIn(loop, result));
  if (readers.empty() && inPlace.empty() && detached.empty())
    return refuse(producer->getLoc(), "the loop does not read the op's result");

  double times = 0;
  TileCounter bytes;
  for (OpOperand *use : readers) {
    if (isView(producer))
      break;
    auto [box, site] = getDemand(algebra, getRead(algebra, *use), loop);
    times += estimateRuns(algebra, site, loop) *
             estimateProduct(algebra, getSizes(box)) /
             estimateProduct(algebra, algebra.readSizes(use->get()));
    bytes.addTemporary(algebra, site->getParentOp(), box,
                       getElementTypeOrSelf(use->get()));
  }
  if (!isa<linalg::FillOp>(producer))
    if (llvm::Error refusal = budget.checkRecompute(producer, times))
      return refusal;
  if (llvm::Error refusal = budget.reserve(loop, bytes.total, producer))
    return refusal;

  return [=](RewriterBase &rewriter) {
    for (unsigned number : inPlace)
      fuseInitInPlace(rewriter, loop, number);
    for (unsigned number : detached)
      detachInit(rewriter, loop, number);
    sinkProducer(rewriter, producer, loop);
    for (unsigned number : detached)
      adoptCarriedInit(rewriter, loop, number);
    return loop;
  };
}
