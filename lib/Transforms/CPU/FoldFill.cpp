//===- FoldFill.cpp - A fill inside its reduction -------------------------===//
//
//   %start = fill(%v, %dest)           %start = no iteration ? fill : %dest
//   for %k iter(%acc = %start)    =>   for %k iter(%acc = %start)
//     op(..., %acc)                      op(..., %k is first ? %v : %acc)
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/FoldFill.h"

#include "TileGeometry.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace rota;

/// The destination operand through which a linalg op takes all of `carried`,
/// if nothing else can see the values of `carried`.
static OpOperand *findAccumulator(BlockArgument carried) {
  SmallVector<OpOperand *> readers;
  for (OpOperand &use : carried.getUses()) {
    auto insert = dyn_cast<tensor::InsertSliceOp>(use.getOwner());
    bool overwrites = insert && &use == &insert.getDestMutable() &&
                      isWholeSlice(insert, carried);
    if (!overwrites && !isa<tensor::DimOp>(use.getOwner()))
      readers.push_back(&use);
  }
  if (readers.size() != 1)
    return nullptr;

  OpOperand *use = readers.front();
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(use->getOwner())) {
    if (!isWholeSlice(slice, carried) || !slice->hasOneUse())
      return nullptr;
    use = &*slice->use_begin();
  }
  auto op = dyn_cast<linalg::LinalgOp>(use->getOwner());
  return op && op.isDpsInit(use) && op->getBlock() == carried.getOwner()
             ? use
             : nullptr;
}

llvm::Expected<SmallVector<FoldFillPlan>> rota::planFoldFill(scf::ForOp loop) {
  SmallVector<FoldFillPlan> plans;
  for (OpOperand &init : loop.getInitArgsMutable()) {
    auto fill = init.get().getDefiningOp<linalg::FillOp>();
    if (!fill)
      continue;
    OpOperand *accumulator =
        findAccumulator(loop.getTiedLoopRegionIterArg(&init));
    if (!accumulator)
      return refuse(loop.getLoc(),
                    "the filled tensor is not, as a whole and alone, the "
                    "destination of one linalg op in the loop",
                    "fold the fill right after tiling only reduction loops; a "
                    "parallel loop takes it through transform.rota.tile");
    plans.push_back({loop, fill, &init, accumulator});
  }
  return plans;
}

/// Keeps the fill for the case that the loop never runs.
static Value fillIfNoIteration(RewriterBase &rewriter, scf::ForOp loop,
                               linalg::FillOp fill) {
  Location loc = fill.getLoc();
  Value isEmpty = rewriter.createOrFold<arith::CmpIOp>(
      loc,
      loop.getUnsignedCmp() ? arith::CmpIPredicate::uge
                            : arith::CmpIPredicate::sge,
      loop.getLowerBound(), loop.getUpperBound());
  if (isZeroInteger(isEmpty))
    return fill.output();
  return scf::IfOp::create(
             rewriter, loc, isEmpty,
             [&](OpBuilder &b, Location) {
               scf::YieldOp::create(b, loc, b.clone(*fill)->getResults());
             },
             [&](OpBuilder &b, Location) {
               scf::YieldOp::create(b, loc, fill.output());
             })
      .getResult(0);
}

void rota::foldFill(RewriterBase &rewriter, FoldFillPlan plan) {
  auto [loop, fill, loopInit, accumulator] = plan;
  Location loc = fill.getLoc();
  OpBuilder::InsertionGuard guard(rewriter);

  rewriter.setInsertionPoint(loop);
  Value start = fillIfNoIteration(rewriter, loop, fill);
  rewriter.modifyOpInPlace(loop, [&] { loopInit->set(start); });
  auto type = cast<RankedTensorType>(accumulator->get().getType());
  Value value =
      convertScalarToDtype(rewriter, loc, fill.value(), type.getElementType(),
                           /*isUnsignedCast=*/false);

  Operation *op = accumulator->getOwner();
  rewriter.setInsertionPoint(op);
  Value isFirst =
      arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq,
                            loop.getInductionVar(), loop.getLowerBound());
  auto reset = linalg::GenericOp::create(
      rewriter, loc, type, ValueRange(), accumulator->get(),
      rewriter.getMultiDimIdentityMap(type.getRank()),
      SmallVector<utils::IteratorType>(type.getRank(),
                                       utils::IteratorType::parallel),
      [&](OpBuilder &b, Location, ValueRange element) {
        Value chosen =
            arith::SelectOp::create(b, loc, isFirst, value, element.front());
        linalg::YieldOp::create(b, loc, chosen);
      });
  rewriter.modifyOpInPlace(op, [&] { accumulator->set(reset.getResult(0)); });

  if (fill->use_empty())
    rewriter.eraseOp(fill);
}
