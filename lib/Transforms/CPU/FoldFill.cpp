//===- FoldFill.cpp - A fill inside its reduction -------------------------===//
//
//   %start = fill(%v, %dest)           %start = no iteration ? fill : %dest
//   for %k iter(%acc = %start)    =>   for %k iter(%acc = %start)
//     op(..., %acc)                      op(..., %k is first ? %v : %acc)
//
// Tiling may size the accumulator's slice by another operand. The fill then
// also stays for the case that the slice turns out not to be whole.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/FoldFill.h"

#include "LoopInvariance.h"
#include "TileGeometry.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace rota;

/// Whether `slice` may take or replace all of `carried`. The plan notes a
/// doubt.
static bool mayBeWhole(OffsetSizeAndStrideOpInterface slice, Value carried,
                       FoldFillPlan &plan) {
  if (isWholeSlice(slice, carried))
    return true;
  plan.unprovenSlices.push_back(slice);
  return slice.hasZeroOffset() && slice.hasUnitStride() &&
         llvm::all_of(slice.getSizes(),
                      [&](Value size) { return isInvariant(size, plan.loop); });
}

/// The destination operand through which a linalg op takes all of the filled
/// tensor, if nothing else can see its values.
static OpOperand *findAccumulator(FoldFillPlan &plan) {
  BlockArgument carried = plan.loop.getTiedLoopRegionIterArg(plan.loopInit);
  SmallVector<OpOperand *> readers;
  for (OpOperand &use : carried.getUses()) {
    auto insert = dyn_cast<tensor::InsertSliceOp>(use.getOwner());
    bool overwrites = insert && &use == &insert.getDestMutable() &&
                      mayBeWhole(insert, carried, plan);
    if (!overwrites && !isa<tensor::DimOp>(use.getOwner()))
      readers.push_back(&use);
  }
  if (readers.size() != 1)
    return nullptr;

  OpOperand *use = readers.front();
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(use->getOwner())) {
    if (!mayBeWhole(slice, carried, plan) || !slice->hasOneUse())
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
    FoldFillPlan plan{loop, fill, &init, nullptr, {}};
    plan.accumulator = findAccumulator(plan);
    if (!plan.accumulator)
      return refuse(loop.getLoc(),
                    "the filled tensor is not, as a whole and alone, the "
                    "destination of one linalg op in the loop",
                    "fold the fill right after tiling only reduction loops; a "
                    "parallel loop takes it through transform.rota.tile");
    plans.push_back(std::move(plan));
  }
  return plans;
}

/// Whether the loop never runs, or its op leaves part of the tensor out.
static Value buildNeedsFill(OpBuilder &builder, const FoldFillPlan &plan) {
  scf::ForOp loop = plan.loop;
  linalg::FillOp fill = plan.fill;
  ImplicitLocOpBuilder b(fill.getLoc(), builder);
  Value needed = b.createOrFold<arith::CmpIOp>(
      loop.getUnsignedCmp() ? arith::CmpIPredicate::uge
                            : arith::CmpIPredicate::sge,
      loop.getLowerBound(), loop.getUpperBound());
  for (OffsetSizeAndStrideOpInterface slice : plan.unprovenSlices)
    for (auto [dim, size] : llvm::enumerate(slice.getMixedSizes())) {
      Value taken = getValueOrCreateConstantIndexOp(b, b.getLoc(),
                                                    buildBound(b, size, loop));
      Value extent =
          linalg::createOrFoldDimOp(b, b.getLoc(), fill.output(), dim);
      needed = b.createOrFold<arith::OrIOp>(
          needed, b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::ne, taken,
                                                extent));
    }
  return needed;
}

static Value fillIf(RewriterBase &rewriter, Value condition,
                    linalg::FillOp fill) {
  Location loc = fill.getLoc();
  if (isZeroInteger(condition))
    return fill.output();
  return scf::IfOp::create(
             rewriter, loc, condition,
             [&](OpBuilder &b, Location) {
               scf::YieldOp::create(b, loc, b.clone(*fill)->getResults());
             },
             [&](OpBuilder &b, Location) {
               scf::YieldOp::create(b, loc, fill.output());
             })
      .getResult(0);
}

void rota::foldFill(RewriterBase &rewriter, const FoldFillPlan &plan) {
  scf::ForOp loop = plan.loop;
  linalg::FillOp fill = plan.fill;
  OpOperand *accumulator = plan.accumulator;
  Location loc = fill.getLoc();
  OpBuilder::InsertionGuard guard(rewriter);

  rewriter.setInsertionPoint(loop);
  Value start = fillIf(rewriter, buildNeedsFill(rewriter, plan), fill);
  rewriter.modifyOpInPlace(loop, [&] { plan.loopInit->set(start); });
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

  eraseIfUnread(rewriter, fill);
}
