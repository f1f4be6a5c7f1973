//===- InterchangeLoops.cpp - Swapping two loops --------------------------===//
//
// Two iterations can depend on each other only through the tensors that the
// loops carry. If one of the two loops gives each of its iterations a slice of
// its own, then dependent iterations agree in that loop's index. Their order
// is set by the other loop alone, and so is the same after the swap.
//
// Tiling leaves slices between its loops. They sink into the inner loop first:
//
//   for %i iter(%t)                     for %i iter(%t)
//     %s = extract %t[%i]                 for %j iter(%u = %t)
//     %r = for %j iter(%u = %s)    =>       %s = extract %u[%i]
//       body(%u)                            %r = body(%s)
//     insert %r into %t[%i]                 insert %r into %u[%i]
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/InterchangeLoops.h"

#include "LoopInvariance.h"
#include "LowerBounds.h"
#include "TileGeometry.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace rota;

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

namespace {
/// `next = insert(update, whole)`, where only `extract` reads `whole`.
struct SliceUpdate {
  tensor::ExtractSliceOp extract;
  tensor::InsertSliceOp insert;
};
} // namespace

static std::optional<SliceUpdate> matchSliceUpdate(Value whole, Value next) {
  SliceUpdate update{nullptr, next.getDefiningOp<tensor::InsertSliceOp>()};
  if (!update.insert || update.insert.getDest() != whole || !next.hasOneUse())
    return std::nullopt;
  for (OpOperand &use : whole.getUses()) {
    if (&use == &update.insert.getDestMutable() ||
        isa<tensor::DimOp>(use.getOwner()))
      continue;
    auto extract = dyn_cast<tensor::ExtractSliceOp>(use.getOwner());
    if (!extract || update.extract ||
        !extract.isSameAs(update.insert, isEqualConstantIntOrValue))
      return std::nullopt;
    update.extract = extract;
  }
  return update;
}

/// How far `offset` moves with each iteration of `loop`, if nothing else in
/// `nest` moves it; else null.
static OpFoldResult getAdvance(OpFoldResult offset, scf::ForOp loop,
                               scf::ForOp nest) {
  auto value = dyn_cast<Value>(offset);
  if (value == loop.getInductionVar())
    return loop.getStep();
  std::optional<int64_t> step = getConstantIntValue(loop.getStep());
  if (!value || !step)
    return {};

  MLIRContext *context = loop.getContext();
  AffineMap map = AffineMap::getMultiDimIdentityMap(1, context);
  SmallVector<Value> operands = {value};
  affine::fullyComposeAffineMapAndOperands(&map, &operands);
  AffineExpr now = map.getResult(0), next = now;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    AffineExpr variable =
        index < map.getNumDims()
            ? getAffineDimExpr(index, context)
            : getAffineSymbolExpr(index - map.getNumDims(), context);
    if (operand == loop.getInductionVar())
      next = next.replace(variable, variable + *step);
    else if (!isInvariant(operand, nest))
      return {};
  }
  auto advance = dyn_cast<AffineConstantExpr>(
      simplifyAffineExpr(next - now, map.getNumDims(), map.getNumSymbols()));
  if (!advance || advance.getValue() <= 0)
    return {};
  return getAsIndexOpFoldResult(context, advance.getValue());
}

/// Whether no two iterations of `loop` touch the same part of `whole`, which
/// the loops from `nest` inwards turn into `next`.
static bool isPartitionedBy(scf::ForOp loop, scf::ForOp nest, Value whole,
                            Value next) {
  if (auto nested = next.getDefiningOp<scf::ForOp>()) {
    OpOperand *init = nested.getTiedLoopInit(cast<OpResult>(next));
    if (init->get() != whole || !hasOneReader(whole) || !next.hasOneUse())
      return false;
    BlockArgument carried = nested.getTiedLoopRegionIterArg(init);
    return isPartitionedBy(loop, nest, carried,
                           nested.getTiedLoopYieldedValue(carried)->get());
  }

  std::optional<SliceUpdate> update = matchSliceUpdate(whole, next);
  if (!update || !update->insert.hasUnitStride())
    return false;
  SmallVector<OpFoldResult> offsets = update->insert.getMixedOffsets();
  for (auto [offset, size] :
       llvm::zip_equal(offsets, update->insert.getMixedSizes()))
    if (OpFoldResult advance = getAdvance(offset, loop, nest))
      if (isAtMost(size, advance))
        return true;

  // A slice of a slice is as good, if the outer one stays in place.
  return update->extract &&
         llvm::all_of(offsets,
                      [&](OpFoldResult offset) {
                        return isa<Attribute>(offset) ||
                               isInvariant(cast<Value>(offset), nest);
                      }) &&
         isPartitionedBy(loop, nest, update->extract,
                         update->insert.getSource());
}

/// Whether `inner` takes what `outer` carries, or one slice of it, and gives
/// it straight back.
static bool passesThrough(scf::ForOp outer, scf::ForOp inner, unsigned index) {
  Value whole = outer.getRegionIterArg(index);
  Value next = outer.getYieldedValues()[index];
  if (std::optional<SliceUpdate> update = matchSliceUpdate(whole, next)) {
    if (!update->extract)
      return false;
    whole = update->extract;
    next = update->insert.getSource();
  }
  return whole == inner.getInitArgs()[index] && hasOneReader(whole) &&
         next == inner.getResult(index) && next.hasOneUse();
}

llvm::Error rota::checkInterchange(scf::ForOp outer, scf::ForOp inner) {
  if (inner->getParentOp() != outer)
    return refuse(inner.getLoc(),
                  "the second loop is not directly in the first",
                  "swap neighbouring loops, one pair at a time");
  if (!isMemoryEffectFree(outer))
    return refuse(outer.getLoc(), "the loops have side effects",
                  "interchange on tensors, before prefetching and bufferizing");
  for (Value bound :
       {inner.getLowerBound(), inner.getUpperBound(), inner.getStep()})
    if (!isInvariant(bound, outer))
      return refuse(inner.getLoc(),
                    "the inner loop's bounds change with the outer loop");

  auto carried = llvm::seq(outer.getNumResults());
  if (inner.getNumResults() != outer.getNumResults() ||
      !llvm::all_of(carried,
                    [&](unsigned i) { return passesThrough(outer, inner, i); }))
    return refuse(outer.getLoc(),
                  "the outer loop does more than run the inner loop",
                  "only slices of the carried tensors may lie between them");

  for (scf::ForOp loop : {outer, inner})
    if (llvm::all_of(carried, [&](unsigned i) {
          return isPartitionedBy(loop, outer, outer.getRegionIterArg(i),
                                 outer.getYieldedValues()[i]);
        }))
      return llvm::Error::success();
  return refuse(inner.getLoc(),
                "iterations may depend on each other along both loops",
                "one of the loops must give each iteration its own slice of "
                "every carried tensor");
}

//===----------------------------------------------------------------------===//
// Rewrite
//===----------------------------------------------------------------------===//

/// Leaves `inner` as the only op of `outer`, carrying what `outer` carries.
static void makePerfectNest(RewriterBase &rewriter, scf::ForOp outer,
                            scf::ForOp inner) {
  rewriter.setInsertionPoint(outer);
  for (OpOperand &bound : inner->getOpOperands().take_front(3))
    bound.set(computeBefore(rewriter, bound.get(), outer));

  Block *body = inner.getBody();
  Operation *first = &body->front(), *innerYield = body->getTerminator();
  Operation *outerYield = outer.getBody()->getTerminator();
  while (Operation *op = inner->getPrevNode()) {
    rewriter.moveOpBefore(op, first);
    first = op;
  }
  while (inner->getNextNode() != outerYield)
    rewriter.moveOpBefore(inner->getNextNode(), innerYield);

  for (auto [index, whole] : llvm::enumerate(outer.getRegionIterArgs())) {
    BlockArgument carried = inner.getRegionIterArg(index);
    OpResult result = inner->getResult(index);
    OpOperand &init = inner.getInitArgsMutable()[index];
    rewriter.replaceAllUsesWith(carried, init.get());
    rewriter.replaceAllUsesWith(result, innerYield->getOperand(index));
    innerYield->setOperand(index, outerYield->getOperand(index));
    rewriter.replaceAllUsesWith(whole, carried);
    carried.setType(whole.getType());
    result.setType(whole.getType());
    init.set(whole);
    outerYield->setOperand(index, result);
  }
}

void rota::interchangeLoops(RewriterBase &rewriter, scf::ForOp outer,
                            scf::ForOp inner) {
  OpBuilder::InsertionGuard guard(rewriter);
  makePerfectNest(rewriter, outer, inner);

  Operation *innerYield = inner.getBody()->getTerminator();
  Operation *outerYield = outer.getBody()->getTerminator();
  rewriter.moveOpBefore(inner, outer);
  for (Operation &op :
       llvm::make_early_inc_range(inner.getBody()->without_terminator()))
    rewriter.moveOpBefore(&op, outerYield);
  rewriter.moveOpBefore(outer, innerYield);

  outerYield->setOperands(innerYield->getOperands());
  rewriter.replaceAllUsesWith(inner.getRegionIterArgs(),
                              outer.getRegionIterArgs());
  rewriter.replaceAllUsesWith(outer.getResults(), inner.getResults());
  innerYield->setOperands(outer.getResults());
  inner.getInitArgsMutable().assign(outer.getInitArgs());
  outer.getInitArgsMutable().assign(inner.getRegionIterArgs());
}
