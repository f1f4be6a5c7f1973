//===- FuseCollective.cpp - A producer that threads share -----------------===//
//
//   %t = forall (i) { ... }             forall (j) {
//   forall (j) {                  =>      %t = rota.collective (i) { ... }
//     read %t                             read %t
//   }                                   }
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "Effects.h"
#include "FuseForalls.h"
#include "LoopResults.h"
#include "rota/Dialect/CollectiveOps.h"
#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace rota;

namespace {
struct SharedResult {
  /// The part of the buffer that is the producer's result.
  Box box;
  /// The buffer's sizes, unless it starts as the producer's init.
  std::optional<SmallVector<IndexExpr>> capacity;
};

class CollectiveFusion {
public:
  explicit CollectiveFusion(const LoopPair &pair);

  llvm::Error reserve(FusionBudget &budget);
  scf::ForallOp operator()(RewriterBase &rewriter);

private:
  void collectViews(const Flow &flow);
  void moveBodyInto(TileBuilder &tiles, CollectiveOp collective);

  scf::ForallOp producer;
  Block *consumerBody;
  IndexAlgebra algebra;
  SmallVector<IndexExpr> counts;
  SmallVector<unsigned> unread;
  SmallVector<SharedResult, 1> results;
  /// Those between the loops, each after its source.
  SmallVector<Operation *> views;
};
} // namespace

/// The sizes of a new buffer for what was to go into `init`.
static SmallVector<IndexExpr> chooseCapacity(IndexAlgebra &algebra,
                                             Value init) {
  // A staged tile keeps the gaps between its rows.
  if (auto slice = init.getDefiningOp<tensor::ExtractSliceOp>();
      slice && slice.getDroppedDims().none() &&
      slice.getSourceType().hasStaticShape() &&
      getReaders(slice.getSource()).size() == 1 &&
      slice.getSource().getDefiningOp<bufferization::AllocTensorOp>())
    return algebra.readSizes(slice.getSource());
  // A ragged tile keeps the full tile's strides, and so its rows' alignment.
  SmallVector<IndexExpr> sizes = algebra.readSizes(init);
  for (IndexExpr &size : sizes)
    if (std::optional<int64_t> bound = algebra.getUpperBound(size);
        bound && llvm::isUInt<20>(*bound))
      size = *bound;
  return sizes;
}

CollectiveFusion::CollectiveFusion(const LoopPair &pair)
    : producer(pair.producer),
      consumerBody(scf::ForallOp(pair.consumer).getBody()),
      algebra(producer.getContext()), counts(algebra.readTripCounts(producer)) {
  for (auto [number, flow] : llvm::enumerate(pair.flows)) {
    if (!flow.reachesConsumer()) {
      unread.push_back(number);
      continue;
    }
    collectViews(flow);
    SharedResult &result = results.emplace_back();
    result.box = readWholeBox(algebra, producer.getResult(number));
    if (needsInit(algebra, producer, number))
      continue;
    result.capacity = chooseCapacity(algebra, producer.getOutputs()[number]);
  }
}

void CollectiveFusion::collectViews(const Flow &flow) {
  for (const Flow &viewed : flow.views) {
    if (viewed.view->getBlock() == producer->getBlock())
      views.push_back(viewed.view);
    collectViews(viewed);
  }
}

llvm::Error CollectiveFusion::reserve(FusionBudget &budget) {
  auto consumer = cast<scf::ForallOp>(consumerBody->getParentOp());
  TileCounter bytes;
  bytes.addContents(producer);
  for (OpResult result : producer.getResults())
    if (!llvm::is_contained(unread, result.getResultNumber()))
      bytes.addShared(algebra, consumer, readWholeBox(algebra, result),
                      getElementTypeOrSelf(result));
  return budget.reserve(consumer, bytes.total, producer);
}

/// Replaces `old` with the corner `box` of `buffer`.
static void replaceWithCorner(TileBuilder &tiles, Value old, Value buffer,
                              const Box &box) {
  eraseIdleUsers(tiles.rewriter, old);
  tiles.rewriter.replaceUsesWithIf(old, buffer, [&](OpOperand &use) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(use.getOwner());
    return insert ? &use == &insert.getDestMutable()
                  : isa<tensor::ExtractSliceOp>(use.getOwner());
  });
  if (!old.use_empty())
    tiles.rewriter.replaceAllUsesWith(
        old, tiles.createCast(tiles.createSlice(buffer, box), old.getType()));
}

void CollectiveFusion::moveBodyInto(TileBuilder &tiles,
                                    CollectiveOp collective) {
  RewriterBase &rewriter = tiles.rewriter;
  rewriter.setInsertionPoint(collective.getTerminator());
  IndexAlgebra inner(producer.getContext());
  SmallVector<Value> inductionVars(producer.getRank());
  for (auto [dim, counter] : llvm::zip_equal(getDimensionOrder(producer),
                                             collective.getInductionVars()))
    inductionVars[dim] =
        TileBuilder(rewriter, inner, tiles.loc)
            .createInductionVar(inner.read(producer.getMixedLowerBound()[dim]),
                                inner.read(counter),
                                inner.read(producer.getMixedStep()[dim]));

  for (auto [old, buffer, result] : llvm::zip_equal(
           producer.getRegionOutArgs(), collective.getRegionOutArgs(), results))
    replaceWithCorner(tiles, old, buffer, result.box);
  Block *inserts = collective.getTerminator().getBody();
  rewriter.inlineBlockBefore(producer.getTerminator().getBody(), inserts,
                             inserts->end());
  inlineBody(rewriter, producer, collective.getTerminator(), inductionVars);
}

scf::ForallOp CollectiveFusion::operator()(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  producer = dropUnreadResults(rewriter, producer, unread);
  for (Value result : producer.getResults())
    eraseIdleUsers(rewriter, result);
  for (Operation *view : views)
    eraseIdleUsers(rewriter, view->getResult(0));

  TileBuilder tiles(rewriter, algebra, producer.getLoc());
  rewriter.setInsertionPointToStart(consumerBody);
  SmallVector<Value> inits = producer.getOutputs();
  for (auto [init, result] : llvm::zip_equal(inits, results))
    if (result.capacity)
      init = tiles.createEmpty(*result.capacity, getElementTypeOrSelf(init));
  auto collective = CollectiveOp::create(
      rewriter, tiles.loc,
      llvm::map_to_vector(getDimensionOrder(producer),
                          [&](unsigned dim) {
                            return algebra.build(rewriter, tiles.loc,
                                                 counts[dim]);
                          }),
      inits);
  for (auto [old, buffer, result] :
       llvm::zip_equal(producer.getResults(), collective.getResults(), results))
    replaceWithCorner(tiles, old, buffer, result.box);
  for (Operation *view : views)
    rewriter.moveOpBefore(view, consumerBody, rewriter.getInsertionPoint());

  moveBodyInto(tiles, collective);
  return cast<scf::ForallOp>(consumerBody->getParentOp());
}

llvm::Expected<ForallEdit> rota::planCollectiveFusion(const LoopPair &pair,
                                                      FusionBudget &budget) {
  if (llvm::Error refusal = checkReachedByAll(pair.consumer))
    return refusal;
  CollectiveFusion fusion(pair);
  if (llvm::Error refusal = fusion.reserve(budget))
    return refusal;
  return std::move(fusion);
}
