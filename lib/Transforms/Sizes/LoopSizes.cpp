//===- LoopSizes.cpp - Sizes in loops and structured ops ------------------===//
//
// Checks run for a loop's first and last iterations only. That never refuses
// good sizes, catches every index that moves in one direction, and takes a time
// that does not grow with the sizes.
//
//===----------------------------------------------------------------------===//

#include "SizeInterpreter.h"

#include "rota/Dialect/CollectiveOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;
using Predicate = SizeBuilder::Predicate;

/// Starts a loop over the first and the last iteration of another, and returns
/// its induction variable.
static Value enterEndsLoop(SizeBuilder &b, Value lower, Value upper,
                           Value step) {
  Value one = arith::ConstantOp::create(b, b.getIntegerAttr(step.getType(), 1));
  Value reach =
      b.compute<arith::SubIOp>(b.compute<arith::SubIOp>(upper, lower), one);
  Value span =
      b.compute<arith::SubIOp>(reach, b.compute<arith::RemSIOp>(reach, step));
  auto loop = scf::ForOp::create(b, lower, upper,
                                 b.compute<arith::MaxSIOp>(span, step));
  b.setInsertionPointToStart(loop.getBody());
  return loop.getInductionVar();
}

void SizeInterpreter::checkLoop(LoopLikeOpInterface loop) {
  auto inductionVars = loop.getLoopInductionVars();
  auto lowers = loop.getLoopLowerBounds();
  auto uppers = loop.getLoopUpperBounds();
  auto steps = loop.getLoopSteps();
  auto serial = dyn_cast<scf::ForOp>(*loop);
  if (!b.isChecking || !inductionVars || !lowers || !uppers || !steps ||
      (serial && serial.getUnsignedCmp()))
    return;

  OpBuilder::InsertionGuard guard(b);
  for (auto [inductionVar, lower, upper, step] :
       llvm::zip_equal(*inductionVars, b.getScalars(*lowers),
                       b.getScalars(*uppers), b.getScalars(*steps))) {
    if (!lower || !upper || !step)
      return;
    b.setFacts(inductionVar, {enterEndsLoop(b, lower, upper, step)});
  }
  if (auto forall = dyn_cast<scf::ForallOp>(*loop))
    for (auto [argument, output] :
         llvm::zip_equal(forall.getRegionOutArgs(), forall.getOutputs()))
      b.setFacts(argument, b.getFacts(output));
  if (auto collective = dyn_cast<CollectiveOp>(*loop))
    for (Value argument : collective.getRegionOutArgs())
      b.setFacts(argument, b.getFacts(collective.getTiedInit(argument)));
  run(*loop.getLoopRegions().front());
}

/// Computes the sizes and counters that change from one iteration to the next,
/// by running every iteration. The loop goes away unless a size needs it.
void SizeInterpreter::repeatLoop(scf::ForOp loop) {
  Value lower = b.getScalar(loop.getLowerBound());
  Value upper = b.getScalar(loop.getUpperBound());
  Value step = b.getScalar(loop.getStep());
  if (!lower || !upper || !step || loop.getUnsignedCmp() || hypothesis)
    return;

  SmallVector<Facts> inits = getFacts(loop.getInitArgs());
  SmallVector<Facts> invariant = getFacts(loop.getResults());
  // The position of each carried fact: which result, and which of its facts.
  SmallVector<std::pair<size_t, size_t>> carried;
  for (auto [r, facts] : llvm::enumerate(invariant))
    for (auto [i, fact, init] :
         llvm::enumerate(facts, ArrayRef(inits[r]).take_front(facts.size())))
      if (!fact && init && init.getType().isIntOrIndex())
        carried.emplace_back(r, i);

  auto bind = [&](ValueRange payloadValues, ValueRange values) {
    SmallVector<Facts> facts = invariant;
    for (auto [at, value] : llvm::zip_equal(carried, values))
      facts[at.first][at.second] = value;
    for (auto [value, known] : llvm::zip_equal(payloadValues, facts))
      b.setFacts(value, known);
  };
  auto pick = [&](ArrayRef<Facts> facts) {
    return llvm::map_to_vector(
        carried, [&](auto at) { return facts[at.first][at.second]; });
  };

  // A fact that turns out to depend on data is dropped, and the rest retried.
  llvm::SaveAndRestore unchecked(b.isChecking, false);
  while (!carried.empty()) {
    SmallVector<Facts> yields;
    auto copy = scf::ForOp::create(
        b, lower, upper, step, pick(inits),
        [&](OpBuilder &, Location, Value inductionVar, ValueRange values) {
          b.setFacts(loop.getInductionVar(), {inductionVar});
          bind(loop.getRegionIterArgs(), values);
          run(*loop.getBody());
          yields = getFacts(loop.getYieldedValues());
          SmallVector<Value> next = pick(yields);
          scf::YieldOp::create(
              b, llvm::is_contained(next, Value()) ? values : ValueRange(next));
        });
    if (!llvm::is_contained(pick(yields), Value()))
      return bind(loop.getResults(), copy.getResults());
    llvm::erase_if(carried,
                   [&](auto at) { return !yields[at.first][at.second]; });
  }
}

void SizeInterpreter::checkStructuredOp(linalg::LinalgOp op) {
  if (!b.isChecking)
    return;
  // A dimension that a loop indexes directly gives that loop its extent. Any
  // other, such as a convolution's input, must hold the loops' reach.
  Facts extents(op.getNumLoops());
  SmallVector<std::pair<AffineExpr, Value>> reaches;
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [index, size] :
         llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                   b.getFacts(operand.get()))) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      if (!loop)
        reaches.emplace_back(index, size);
      else if (Value &extent = extents[loop.getPosition()]; !extent)
        extent = size;
      else
        b.requireEqual(extent, size);
    }
  }
  if (reaches.empty() && !op.hasIndexSemantics())
    return;

  Value zero = b.getConstant(0);
  b.checkIf(b.compare(Predicate::ne, b.multiplyAll(extents), zero), [&] {
    Facts first(extents.size(), zero);
    Facts last = llvm::map_to_vector<4>(extents, [&](Value extent) {
      return b.compute<arith::SubIOp>(extent, b.getConstant(1));
    });
    for (const Facts &corner : {first, last}) {
      for (auto [index, size] : reaches)
        b.requireInBounds(b.createOrFold<affine::AffineApplyOp>(
                              AffineMap::get(corner.size(), 0, index), corner),
                          size);
      for (Operation &nested : *op.getBlock()) {
        if (auto index = dyn_cast<linalg::IndexOp>(nested))
          b.setFacts(index, {corner[index.getDim()]});
        else
          run(&nested);
      }
    }
  });
}
