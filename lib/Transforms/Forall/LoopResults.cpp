//===- LoopResults.cpp - Adding and dropping results ----------------------===//

#include "LoopResults.h"

using namespace rota;

/// Leaves `loop` with no body. The caller mends the body's arguments.
static scf::ForallOp moveBody(RewriterBase &rewriter, scf::ForallOp loop,
                              ValueRange inits) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  auto other = scf::ForallOp::create(
      rewriter, loop.getLoc(), loop.getMixedLowerBound(),
      loop.getMixedUpperBound(), loop.getMixedStep(), inits, loop.getMapping());
  other->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  rewriter.eraseBlock(other.getBody());
  rewriter.inlineRegionBefore(loop.getRegion(), other.getRegion(),
                              other.getRegion().end());
  return other;
}

scf::ForallOp rota::appendResults(RewriterBase &rewriter, scf::ForallOp loop,
                                  ValueRange inits) {
  if (inits.empty())
    return loop;
  scf::ForallOp longer = moveBody(rewriter, loop,
                                  llvm::to_vector(llvm::concat<Value>(
                                      ValueRange(loop.getOutputs()), inits)));
  for (Value init : inits)
    longer.getBody()->addArgument(init.getType(), init.getLoc());
  rewriter.replaceAllUsesWith(loop.getResults(),
                              longer.getResults().drop_back(inits.size()));
  rewriter.eraseOp(loop);
  return longer;
}

void rota::readInitDirectly(RewriterBase &rewriter, scf::ForallOp loop,
                            unsigned number) {
  OpBuilder::InsertionGuard guard(rewriter);
  Value shared = loop.getRegionOutArgs()[number];
  Value init = loop.getOutputs()[number];
  eraseIdleUsers(rewriter, shared);
  for (OpOperand *use : getReaders(shared)) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(use->getOwner());
    if (!slice || !isUndefined(init)) {
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(init); });
      continue;
    }
    // The whole tensor then needs no memory.
    rewriter.setInsertionPoint(slice);
    rewriter.replaceAllUsesWith(
        slice, tensor::EmptyOp::create(rewriter, slice.getLoc(),
                                       slice.getType(), slice.getSizes()));
    rewriter.eraseOp(slice);
  }
}

scf::ForallOp rota::dropUnreadResults(RewriterBase &rewriter,
                                      scf::ForallOp loop,
                                      ArrayRef<unsigned> numbers) {
  BitVector dropped(loop.getNumResults());
  for (unsigned number : numbers) {
    if (!getReaders(loop.getResult(number)).empty())
      continue;
    dropped.set(number);
    eraseIdleUsers(rewriter, loop.getResult(number));
    readInitDirectly(rewriter, loop, number);
    for (Value shared = loop.getRegionOutArgs()[number]; !shared.use_empty();)
      rewriter.eraseOp(*shared.user_begin());
  }
  if (dropped.none())
    return loop;

  SmallVector<Value> inits, results;
  for (OpResult result : loop.getResults())
    if (!dropped.test(result.getResultNumber())) {
      inits.push_back(loop.getOutputs()[result.getResultNumber()]);
      results.push_back(result);
    }
  int64_t rank = loop.getRank();
  loop.getBody()->eraseArguments([&](BlockArgument argument) {
    return argument.getArgNumber() >= rank &&
           dropped.test(argument.getArgNumber() - rank);
  });
  scf::ForallOp shorter = moveBody(rewriter, loop, inits);
  rewriter.replaceAllUsesWith(results, shorter.getResults());
  rewriter.eraseOp(loop);
  return shorter;
}

void rota::detachInit(RewriterBase &rewriter, scf::ForallOp loop,
                      unsigned number) {
  readInitDirectly(rewriter, loop, number);
  OpOperand &init = loop.getOutputsMutable()[number];
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  IndexAlgebra algebra(loop.getContext());
  Value empty =
      TileBuilder(rewriter, algebra, loop.getLoc()).createEmptyLike(init.get());
  rewriter.modifyOpInPlace(loop, [&] { init.set(empty); });
}

/// The carried tensor, or the slice of it before `loop`, that `result`
/// replaces.
static Value findReplaced(IndexAlgebra &algebra, scf::ForallOp loop,
                          Value result) {
  auto serial = dyn_cast<scf::ForOp>(loop->getParentOp());
  SmallVector<OpOperand *> uses = getReaders(result);
  if (!serial || uses.size() != 1)
    return nullptr;
  if (uses.front()->getOwner() == serial.getBody()->getTerminator())
    return serial.getRegionIterArg(uses.front()->getOperandNumber());
  auto insert = dyn_cast<tensor::InsertSliceOp>(uses.front()->getOwner());
  if (!insert ||
      !llvm::is_contained(serial.getRegionIterArgs(), insert.getDest()))
    return nullptr;
  for (const Read &read : getReads(algebra, insert.getDest()))
    if (auto slice = dyn_cast<tensor::ExtractSliceOp>(read.use->getOwner());
        slice && slice->getParentOp() == serial &&
        slice->isBeforeInBlock(loop) && read.box == readBox(algebra, insert))
      return slice;
  return nullptr;
}

void rota::adoptCarriedInit(RewriterBase &rewriter, scf::ForallOp loop,
                            unsigned number) {
  IndexAlgebra algebra(loop.getContext());
  Value result = loop.getResult(number);
  Value replaced = findReplaced(algebra, loop, result);
  if (replaced && replaced.getType() == result.getType() &&
      algebra.readSizes(replaced) == algebra.readSizes(result))
    rewriter.modifyOpInPlace(
        loop, [&] { loop.getOutputsMutable()[number].set(replaced); });
}

llvm::Error rota::checkInitIsOverwritten(IndexAlgebra &algebra,
                                         scf::ForallOp loop, unsigned number) {
  if (coversResult(algebra, loop, number))
    return llvm::Error::success();
  return refuse(loop.getLoc(),
                "the initial value of result " + Twine(number) +
                    " would be lost, because the iterations may not cover "
                    "the tensor",
                "the loop must write every element of that result");
}

unsigned rota::getResultNumber(scf::ForallOp loop, OpOperand *use) {
  return loop.getTiedOpResult(use).getResultNumber();
}

void rota::inlineBody(RewriterBase &rewriter, scf::ForallOp loop,
                      Operation *place, ValueRange inductionVars) {
  rewriter.eraseOp(loop.getTerminator());
  loop.getBody()->eraseArguments(loop.getRank(), loop.getNumResults());
  rewriter.inlineBlockBefore(loop.getBody(), place, inductionVars);
  rewriter.eraseOp(loop);
}
