//===- FuseResultViews.cpp - Reshaped and sliced results ------------------===//

#include "Costs.h"
#include "FuseConsumer.h"
#include "LoopResults.h"
#include "Views.h"

using namespace rota;

/// What `view` makes of the init of the loop that it reads.
static Value createViewOfInit(TileBuilder &tiles, Operation *view, Value init,
                              const Box &result) {
  Type type = view->getResult(0).getType();
  if (isUndefined(init))
    return tiles.createCast(
        tiles.createEmpty(getSizes(result), getElementTypeOrSelf(type)), type);
  // Upstream's fold would not see through dynamic sizes.
  Operation *inverse = init.getDefiningOp();
  if (inverse && isReshape(inverse) && inverse->getName() != view->getName() &&
      inverse->getOperand(0).getType() == type &&
      inverse->getAttr("reassociation") == view->getAttr("reassociation") &&
      llvm::count(cast<ShapedType>(type).getShape(), ShapedType::kDynamic) < 2)
    return inverse->getOperand(0);
  IRMapping source;
  source.map(view->getOperand(0), init);
  return tiles.rewriter.clone(*view, source)->getResult(0);
}

llvm::Expected<ForallEdit> rota::planReshapedResult(scf::ForallOp loop,
                                                    Operation *reshape) {
  auto result = cast<OpResult>(reshape->getOperand(0));
  unsigned number = result.getResultNumber();
  if (getReaders(result).size() != 1)
    return refuse(reshape->getLoc(),
                  "the loop's result is also used in its own shape");

  IndexAlgebra algebra(loop.getContext());
  SmallVector<Write> writes = getWrites(algebra, loop, number);
  SmallVector<Box> reshaped;
  for (Write &write : writes) {
    auto [inSource, inResult] = widenInSource(algebra, reshape, write.box);
    if (!isDense(write.box) || inSource != write.box)
      return refuse(write.insert.getLoc(),
                    "this tile is no slice of the reshaped tensor");
    reshaped.push_back(inResult);
  }
  SmallVector<std::pair<Read, unsigned>> ownReads;
  for (const Read &read : getReads(algebra, loop.getRegionOutArgs()[number]))
    if (std::optional<unsigned> write = findWrite(algebra, writes, read.box);
        write && read.use->getOwner()->getParentOp() == loop)
      ownReads.emplace_back(read, *write);
  Box whole = readWholeBox(algebra, reshape->getResult(0));

  return [=](RewriterBase &rewriter) mutable {
    OpBuilder::InsertionGuard guard(rewriter);
    TileBuilder tiles(rewriter, algebra, reshape->getLoc());
    rewriter.setInsertionPoint(loop);
    loop = appendResults(
        rewriter, loop,
        createViewOfInit(tiles, reshape, loop.getOutputs()[number], whole));

    // Each tile is still computed where it will lie.
    for (const auto &[read, position] : ownReads) {
      const Box &box = reshaped[position], &original = writes[position].box;
      if (dependsOn(algebra, box, [&](Value value) {
            return value.getDefiningOp() &&
                   loop->isAncestor(value.getDefiningOp());
          }))
        continue;
      rewriter.setInsertionPoint(read.use->getOwner());
      Value own = tiles.createSlice(loop.getRegionOutArgs().back(), box);
      tiles.redirect(
          read, {reshapeTile(tiles, reshape, {own, box}, original), original});
    }
    rewriter.setInsertionPoint(loop.getTerminator());
    for (auto [write, box] : llvm::zip_equal(writes, reshaped))
      tiles.addWrite(loop, loop.getNumResults() - 1,
                     {reshapeTile(tiles, reshape, write.getTile(), box), box});
    rewriter.replaceAllUsesWith(reshape->getResult(0),
                                loop.getResults().back());
    rewriter.eraseOp(reshape);
    return dropUnreadResults(rewriter, loop, number);
  };
}

llvm::Expected<ForallEdit> rota::planSlicedResult(scf::ForallOp loop,
                                                  tensor::ExtractSliceOp slice,
                                                  FusionBudget &budget) {
  unsigned number = cast<OpResult>(slice.getSource()).getResultNumber();
  IndexAlgebra algebra(loop.getContext());
  Box window = readBox(algebra, slice);
  if (!isDense(window))
    return refuse(slice.getLoc(), "the slice has strides");
  SmallVector<Write> writes = getWrites(algebra, loop, number);
  TileCounter bytes;
  for (Write &write : writes) {
    if (!hasPlainStrides(write.box))
      return refuse(write.insert.getLoc(),
                    "a stride of this tile is no positive constant");
    bytes.addTemporary(algebra, loop, write.box, getElementTypeOrSelf(slice));
  }
  if (llvm::Error refusal = budget.reserve(loop, bytes.total, slice))
    return refusal;
  bool isCovered = coversResult(algebra, loop, number);

  return [=](RewriterBase &rewriter) mutable {
    OpBuilder::InsertionGuard guard(rewriter);
    TileBuilder tiles(rewriter, algebra, slice.getLoc());
    rewriter.setInsertionPoint(loop);
    loop = appendResults(
        rewriter, loop,
        isCovered
            ? tiles.createEmpty(getSizes(window), getElementTypeOrSelf(slice))
            : tiles.createSlice(loop.getOutputs()[number], window));
    rewriter.setInsertionPoint(loop.getTerminator());
    for (const Write &write : writes)
      tiles.addWrite(loop, loop.getNumResults() - 1,
                     tiles.clip(write.getTile(), window));

    rewriter.setInsertionPoint(slice);
    Value part =
        tiles.dropDims(loop.getResults().back(), slice.getDroppedDims());
    rewriter.replaceAllUsesWith(slice, tiles.createCast(part, slice.getType()));
    rewriter.eraseOp(slice);
    if (isCovered)
      adoptCarriedInit(rewriter, loop, loop.getNumResults() - 1);
    return dropUnreadResults(rewriter, loop, number);
  };
}
