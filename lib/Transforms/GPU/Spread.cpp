//===- Spread.cpp - Plain ops as foralls ----------------------------------===//

#include "Spread.h"

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

/// The loops that index every destination, in the first destination's order.
static SmallVector<unsigned> getElementLoops(linalg::LinalgOp op) {
  SmallVector<unsigned> loops;
  if (op.getNumDpsInits() == 0)
    return loops;
  for (AffineExpr index :
       op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResults()) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    auto indexes = [&](OpOperand &init) {
      return op.getMatchingIndexingMap(&init)
          .getResultPosition(index)
          .has_value();
    };
    if (loop && !llvm::is_contained(loops, loop.getPosition()) &&
        op.getIteratorTypesArray()[loop.getPosition()] ==
            utils::IteratorType::parallel &&
        llvm::all_of(op.getDpsInitsMutable(), indexes))
      loops.push_back(loop.getPosition());
  }
  return loops;
}

bool rota::canSpread(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return structured.hasPureBufferSemantics() &&
           !getElementLoops(structured).empty();
  if (isa<GatherOp, ScatterOp>(op))
    return llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
           op->getRegion(0).getNumArguments() > 0;
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    return copy.getSource().getType().hasRank() &&
           copy.getTarget().getType().hasRank() &&
           copy.getTarget().getType().getRank() > 0;
  return isa<scf::ForallOp, scf::ParallelOp>(op) && op->getNumResults() == 0 &&
         !holdsMappedLoop(op);
}

static scf::ForallOp createForall(OpBuilder &builder, Location loc,
                                  ArrayRef<OpFoldResult> counts) {
  return scf::ForallOp::create(builder, loc, counts, ValueRange(),
                               /*mapping=*/std::nullopt);
}

static scf::ForallOp spreadElements(RewriterBase &rewriter,
                                    linalg::LinalgOp op) {
  Location loc = op.getLoc();
  SmallVector<Range> ranges = op.createLoopRanges(rewriter, loc);
  SmallVector<unsigned> loops = getElementLoops(op);
  scf::ForallOp forall = createForall(
      rewriter, loc, llvm::map_to_vector(loops, [&](unsigned loop) {
        return ranges[loop].size;
      }));

  SmallVector<Value> indices(ranges.size());
  for (auto [loop, index] : llvm::zip_equal(loops, forall.getInductionVars()))
    indices[loop] = index;
  rewriter.setInsertionPointToStart(forall.getBody());
  for (auto [index, range] : llvm::zip_equal(indices, ranges)) {
    if (index)
      continue;
    SmallVector<Value> bounds = getValueOrCreateConstantIndexOp(
        rewriter, loc, {range.offset, range.size, range.stride});
    auto serial =
        scf::ForOp::create(rewriter, loc, bounds[0], bounds[1], bounds[2]);
    index = serial.getInductionVar();
    rewriter.setInsertionPointToStart(serial.getBody());
  }
  if (failed(cast<TilingInterface>(*op).generateScalarImplementation(
          rewriter, loc, indices)))
    llvm::reportFatalInternalError("a linalg op on buffers has no scalar form");
  rewriter.eraseOp(op);
  return forall;
}

static scf::ForallOp spreadRelayout(RewriterBase &rewriter, Operation *op) {
  scf::ForallOp forall = createForall(
      rewriter, op->getLoc(),
      memref::getMixedSizes(rewriter, op->getLoc(), getDomain(op).get()));
  rewriter.setInsertionPointToStart(forall.getBody());
  buildElementMove(rewriter, op, forall.getInductionVars());
  rewriter.eraseOp(op);
  return forall;
}

static scf::ForallOp convertParallel(RewriterBase &rewriter,
                                     scf::ParallelOp loop) {
  auto forall = scf::ForallOp::create(rewriter, loop.getLoc(),
                                      getAsOpFoldResult(loop.getLowerBound()),
                                      getAsOpFoldResult(loop.getUpperBound()),
                                      getAsOpFoldResult(loop.getStep()),
                                      ValueRange(), /*mapping=*/std::nullopt);
  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), forall.getTerminator(),
                             forall.getInductionVars());
  rewriter.eraseOp(loop);
  return forall;
}

scf::ForallOp rota::spread(RewriterBase &rewriter, Operation *op) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  if (auto forall = dyn_cast<scf::ForallOp>(op))
    return forall;
  if (auto parallel = dyn_cast<scf::ParallelOp>(op))
    return convertParallel(rewriter, parallel);
  if (isa<GatherOp, ScatterOp>(op))
    return spreadRelayout(rewriter, op);
  if (auto copy = dyn_cast<memref::CopyOp>(op)) {
    op = rewriter.replaceOpWithNewOp<linalg::CopyOp>(copy, copy.getSource(),
                                                     copy.getTarget());
    rewriter.setInsertionPoint(op);
  }
  return spreadElements(rewriter, cast<linalg::LinalgOp>(op));
}

scf::ForallOp rota::wrapInForall(RewriterBase &rewriter, Operation *first,
                                 Operation *last) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointAfter(last);
  scf::ForallOp forall =
      createForall(rewriter, first->getLoc(), {rewriter.getIndexAttr(1)});
  for (Operation &op : llvm::make_early_inc_range(
           llvm::make_range(first->getIterator(), forall->getIterator())))
    rewriter.moveOpBefore(&op, forall.getTerminator());
  return forall;
}
