//===- DistributeLoop.cpp - A forall as one worker's part -----------------===//
//
// A ragged loop is numbered as if it were full, and the missing iterations are
// skipped. Each worker then keeps its place, and divides only by constants.
//
//===----------------------------------------------------------------------===//

#include "DistributeLoop.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace rota;

static OpFoldResult multiply(OpBuilder &builder, Location loc,
                             ArrayRef<OpFoldResult> factors) {
  AffineExpr product = builder.getAffineConstantExpr(1);
  for (unsigned position : llvm::seq<unsigned>(factors.size()))
    product = product * builder.getAffineSymbolExpr(position);
  return affine::makeComposedFoldedAffineApply(builder, loc, product, factors);
}

OpFoldResult rota::createTripCount(OpBuilder &builder, scf::ForallOp loop,
                                   ArrayRef<unsigned> dims) {
  AffineExpr begin, end, step;
  bindSymbols(loop.getContext(), begin, end, step);
  AffineMap count = AffineMap::get(
      0, 3, {(end - begin).ceilDiv(step), builder.getAffineConstantExpr(0)},
      loop.getContext());
  return multiply(
      builder, loop.getLoc(), llvm::map_to_vector(dims, [&](unsigned dim) {
        return affine::makeComposedFoldedAffineMax(
            builder, loop.getLoc(), count,
            {loop.getMixedLowerBound()[dim], loop.getMixedUpperBound()[dim],
             loop.getMixedStep()[dim]});
      }));
}

bool rota::mayRepeat(scf::ForallOp loop, const Deal &deal) {
  if (deal.isExact)
    return false;
  int64_t total = 1;
  for (unsigned dim : deal.dims) {
    std::optional<int64_t> count = getMaxTripCount(loop, dim);
    if (!count || llvm::MulOverflow(total, *count, total))
      return true;
  }
  return getConstantIntValue(deal.workers) < total;
}

namespace {
/// Opens loops and branches, and leaves the rewriter inside the innermost.
class Distributor {
public:
  Distributor(RewriterBase &rewriter, scf::ForallOp loop)
      : rewriter(rewriter), loop(loop), loc(loop.getLoc()),
        inductionVars(loop.getRank()) {}

  /// Only a worker that has an iteration gets inside.
  void open(const Deal &deal);

  /// Every worker gets inside. Returns whether it has an iteration, or null.
  Value openRounds(const Deal &deal);

  void moveBodyIn() {
    rewriter.eraseOp(loop.getTerminator());
    rewriter.inlineBlockBefore(loop.getBody(), rewriter.getInsertionBlock(),
                               rewriter.getInsertionPoint(), inductionVars);
    rewriter.eraseOp(loop);
  }

private:
  Value toValue(OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(rewriter, loc, index);
  }

  Value isLess(OpFoldResult index, OpFoldResult limit) {
    return arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::slt,
                                 toValue(index), toValue(limit));
  }

  void openIf(Value condition) {
    rewriter.setInsertionPointToStart(
        scf::IfOp::create(rewriter, loc, condition, /*withElseRegion=*/false)
            .thenBlock());
  }

  Value openFor(OpFoldResult begin, OpFoldResult end, OpFoldResult step) {
    auto strided = scf::ForOp::create(rewriter, loc, toValue(begin),
                                      toValue(end), toValue(step));
    rewriter.setInsertionPointToStart(strided.getBody());
    return strided.getInductionVar();
  }

  /// Computes `counts` and `slots`, and returns the number of all slots.
  OpFoldResult measure(const Deal &deal);

  /// Finds the induction variables of the slot with this `number`. It holds an
  /// iteration if each condition that `require` is given holds.
  void locate(const Deal &deal, OpFoldResult number,
              function_ref<void(Value)> require);

  RewriterBase &rewriter;
  scf::ForallOp loop;
  Location loc;
  SmallVector<Value> inductionVars;
  /// Along each dimension of a deal: the iterations, and as many as if full.
  SmallVector<OpFoldResult> counts, slots;
};
} // namespace

OpFoldResult Distributor::measure(const Deal &deal) {
  counts.clear();
  slots.clear();
  for (unsigned dim : deal.dims) {
    counts.push_back(createTripCount(rewriter, loop, dim));
    std::optional<int64_t> bound = getMaxTripCount(loop, dim);
    slots.push_back(bound && !deal.isExact ? rewriter.getIndexAttr(*bound)
                                           : counts.back());
  }
  return multiply(rewriter, loc, slots);
}

void Distributor::locate(const Deal &deal, OpFoldResult number,
                         function_ref<void(Value)> require) {
  // No number is negative, and a GPU divides unsigned numbers faster.
  Value rest = toValue(number);
  for (size_t i : llvm::reverse(llvm::seq(deal.dims.size()))) {
    Value position = rest;
    if (i > 0) {
      Value slot = toValue(slots[i]);
      position = rewriter.createOrFold<arith::RemUIOp>(loc, rest, slot);
      rest = rewriter.createOrFold<arith::DivUIOp>(loc, rest, slot);
    }
    if (!isEqualConstantIntOrValue(slots[i], counts[i]))
      require(isLess(position, counts[i]));

    unsigned dim = deal.dims[i];
    inductionVars[dim] = rewriter.createOrFold<arith::AddIOp>(
        loc,
        rewriter.createOrFold<arith::MulIOp>(loc, position,
                                             toValue(loop.getMixedStep()[dim])),
        toValue(loop.getMixedLowerBound()[dim]));
  }
}

void Distributor::open(const Deal &deal) {
  OpFoldResult total = measure(deal), number = deal.worker;
  if (mayRepeat(loop, deal))
    number = openFor(deal.worker, total, deal.workers);
  else if (!deal.isExact && !isEqualConstantIntOrValue(total, deal.workers))
    openIf(isLess(deal.worker, total));
  locate(deal, number, [&](Value condition) { openIf(condition); });
}

Value Distributor::openRounds(const Deal &deal) {
  OpFoldResult zero = rewriter.getIndexAttr(0);
  OpFoldResult total = measure(deal), number = deal.worker;
  if (!getConstantIntValues(counts))
    openIf(isLess(zero, multiply(rewriter, loc, counts)));
  if (mayRepeat(loop, deal)) {
    Value first = openFor(zero, total, deal.workers);
    number = rewriter.createOrFold<arith::AddIOp>(loc, first, toValue(number));
  }

  Value hasWork;
  auto require = [&](Value condition) {
    hasWork = hasWork ? arith::AndIOp::create(rewriter, loc, hasWork, condition)
                      : condition;
  };
  auto sizes = getConstantIntValues({total, deal.workers});
  if (!sizes || sizes->front() % sizes->back() != 0)
    require(isLess(number, total));
  locate(deal, number, require);
  return hasWork;
}

void rota::distributeLoop(RewriterBase &rewriter, scf::ForallOp loop,
                          ArrayRef<Deal> deals) {
  if (getMaxTripCount(loop) == 0)
    return rewriter.eraseOp(loop);
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  Distributor distributor(rewriter, loop);
  for (const Deal &deal : deals)
    distributor.open(deal);
  distributor.moveBodyIn();
}

void rota::distributeInRounds(RewriterBase &rewriter, scf::ForallOp loop,
                              const Deal &deal,
                              function_ref<void(Value)> prepareBody) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  Distributor distributor(rewriter, loop);
  Value hasWork = distributor.openRounds(deal);
  OpBuilder::InsertPoint inside = rewriter.saveInsertionPoint();
  prepareBody(hasWork);
  rewriter.restoreInsertionPoint(inside);
  distributor.moveBodyIn();
}
