//===- FuseEpilogue.cpp - A linalg op on each tile ------------------------===//

#include "Costs.h"
#include "FuseConsumer.h"
#include "LinalgTiles.h"
#include "LoopResults.h"

using namespace rota;

namespace {
class Epilogue {
public:
  Epilogue(scf::ForallOp loop, linalg::LinalgOp op)
      : loop(loop), op(op), algebra(loop.getContext()) {}

  llvm::Error analyze(FusionBudget &budget);
  scf::ForallOp operator()(RewriterBase &rewriter);

private:
  llvm::Error addSource(OpOperand &operand, unsigned number);
  std::optional<unsigned> findReusableResult(OpOperand &init);

  scf::ForallOp loop;
  linalg::LinalgOp op;
  IndexAlgebra algebra;
  /// The op's iterations for each insert of a result that it reads.
  SmallVector<Box> iterations;
  /// Those inserts, by the operand that reads them.
  DenseMap<OpOperand *, SmallVector<Write>> sources;
  /// The results that only the op reads.
  SetVector<unsigned> consumed;
  /// For each result of the op, the loop's result whose place it takes.
  SmallVector<std::optional<unsigned>> reused;
};
} // namespace

llvm::Error Epilogue::addSource(OpOperand &operand, unsigned number) {
  if (!coversResult(algebra, loop, number))
    return refuse(loop.getLoc(),
                  "the op would miss the initial value of result " +
                      Twine(number) +
                      ", because the iterations may not cover the tensor",
                  "the loop must write every element of that result");
  AffineMap map = op.getMatchingIndexingMap(&operand);
  SmallVector<Write> writes = getWrites(algebra, loop, number);
  SmallVector<Box> own;
  for (Write &write : writes) {
    if (!map.isProjectedPermutation() || !isDense(write.box))
      return refuse(write.insert.getLoc(),
                    "this tile is not what a tile of the op reads");
    own.push_back(getIterations(algebra, operand, write.box));
  }
  if (!sources.empty() && own != iterations)
    return refuse(op.getLoc(),
                  "the op reads elements from different iterations together");

  Box whole =
      getIterations(algebra, operand, readWholeBox(algebra, operand.get()));
  for (OpOperand &init : op.getDpsInitsMutable())
    for (unsigned dim : llvm::seq(op.getNumLoops()))
      if (!op.getMatchingIndexingMap(&init).isFunctionOfDim(dim) &&
          llvm::any_of(own,
                       [&](const Box &box) { return box[dim] != whole[dim]; }))
        return refuse(op.getLoc(), "the op reduces across the loop's tiles");

  iterations = own;
  sources[&operand] = writes;
  if (llvm::all_of(getReaders(operand.get()),
                   [&](OpOperand *use) { return use->getOwner() == op; }))
    consumed.insert(number);
  return llvm::Error::success();
}

/// Updating a result in place saves a tensor, and keeps a carried one carried.
std::optional<unsigned> Epilogue::findReusableResult(OpOperand &init) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!sources.contains(&operand))
      continue;
    unsigned number = cast<OpResult>(operand.get()).getResultNumber();
    Value dest = loop.getOutputs()[number];
    bool isCarried = isa<BlockArgument>(dest) &&
                     isa<scf::ForOp>(dest.getParentBlock()->getParentOp());
    if (consumed.contains(number) && !llvm::is_contained(reused, number) &&
        dest.getType() == init.get().getType() &&
        op.getMatchingIndexingMap(&operand) ==
            op.getMatchingIndexingMap(&init) &&
        (init.get() == operand.get() || init.get() == dest ||
         (isUndefined(init.get()) && (isCarried || isUndefined(dest)))))
      return number;
  }
  return std::nullopt;
}

llvm::Error Epilogue::analyze(FusionBudget &budget) {
  if (llvm::Error refusal = checkTilable(op))
    return refusal;
  for (OpOperand &operand : op->getOpOperands())
    if (operand.get().getDefiningOp() == loop)
      if (llvm::Error refusal = addSource(
              operand, cast<OpResult>(operand.get()).getResultNumber()))
        return refusal;
  for (OpOperand &init : op.getDpsInitsMutable())
    reused.push_back(findReusableResult(init));

  TileCounter bytes;
  for (unsigned number : consumed)
    if (!llvm::is_contained(reused, number))
      for (const Write &write : getWrites(algebra, loop, number))
        bytes.addTemporary(algebra, loop, write.box,
                           getElementTypeOrSelf(loop.getResult(number)));
  return budget.reserve(loop, bytes.total, op);
}

scf::ForallOp Epilogue::operator()(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  TileBuilder tiles(rewriter, algebra, op.getLoc());
  SmallVector<unsigned> places;
  SmallVector<Value> inits;
  for (auto [init, place] : llvm::zip_equal(op.getDpsInitsMutable(), reused)) {
    places.push_back(place.value_or(loop.getNumResults() + inits.size()));
    if (!place)
      inits.push_back(
          sources.contains(&init)
              ? loop.getTiedOpOperand(cast<OpResult>(init.get()))->get()
              : init.get());
  }
  loop = appendResults(rewriter, loop, inits);

  rewriter.setInsertionPoint(loop.getTerminator());
  for (auto [position, box] : llvm::enumerate(iterations)) {
    auto getTile = [&](OpOperand &operand, const Box &part) {
      if (sources.contains(&operand))
        return tiles.getFullRank(sources[&operand][position].getTile());
      if (!op.isDpsInit(&operand))
        return tiles.createSlice(operand.get(), part);
      unsigned result = op.getTiedOpResult(&operand).getResultNumber();
      return tiles.createSlice(loop.getRegionOutArgs()[places[result]], part);
    };
    Operation *tiled = createLinalgTile(tiles, op, box, getTile);
    for (auto [init, tile, place] :
         llvm::zip_equal(op.getDpsInitsMutable(), tiled->getResults(), places))
      tiles.addWrite(loop, place, {tile, getOperandBox(algebra, init, box)});
  }

  SetVector<Operation *> superseded;
  for (OpOperand &operand : op->getOpOperands())
    for (const Write &write : sources.lookup(&operand))
      if (llvm::is_contained(reused,
                             cast<OpResult>(operand.get()).getResultNumber()))
        superseded.insert(write.insert);
  for (Operation *insert : superseded)
    rewriter.eraseOp(insert);
  for (auto [result, place] : llvm::zip_equal(op->getResults(), places))
    rewriter.replaceAllUsesWith(result, loop.getResult(place));
  rewriter.eraseOp(op);
  consumed.set_subtract(places);
  return dropUnreadResults(rewriter, loop, consumed.getArrayRef());
}

llvm::Expected<ForallEdit> rota::planEpilogue(scf::ForallOp loop,
                                              linalg::LinalgOp op,
                                              FusionBudget &budget) {
  Epilogue epilogue(loop, op);
  if (llvm::Error refusal = epilogue.analyze(budget))
    return refusal;
  return std::move(epilogue);
}
