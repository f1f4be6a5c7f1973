//===- SerialPart.cpp - A part of an scf.for ------------------------------===//

#include "SerialPart.h"

#include "mlir/IR/IRMapping.h"

using namespace rota;

SerialPart rota::findSerialPart(scf::ForOp loop, ValueRange values,
                                ValueRange excluded) {
  SetVector<Value> needed(excluded.begin(), excluded.end());
  size_t next = needed.size();
  needed.insert_range(values);
  SerialPart part;
  DenseSet<Operation *> ops;
  for (; next < needed.size(); ++next) {
    Value value = needed[next];
    if (value.getParentBlock() != loop.getBody() ||
        value == loop.getInductionVar())
      continue;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      part.carried.push_back(argument);
      needed.insert(loop.getTiedLoopYieldedValue(argument)->get());
    } else if (Operation *op = value.getDefiningOp(); ops.insert(op).second) {
      needed.insert_range(op->getOperands());
      getUsedValuesDefinedAbove(op->getRegions(), needed);
    }
  }
  for (Operation &op : *loop.getBody())
    if (ops.contains(&op))
      part.ops.push_back(&op);
  llvm::sort(part.carried, [](BlockArgument a, BlockArgument b) {
    return a.getArgNumber() < b.getArgNumber();
  });
  return part;
}

scf::ForOp rota::cloneSerialPart(OpBuilder &builder, scf::ForOp loop,
                                 const SerialPart &part, ValueRange moreInits,
                                 IRMapping &copies) {
  SmallVector<Value> inits = moreInits;
  for (BlockArgument carried : part.carried)
    inits.push_back(loop.getTiedLoopInit(carried)->get());
  auto copy = scf::ForOp::create(
      builder, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
      loop.getStep(), inits,
      [&](OpBuilder &b, Location loc, Value counter, ValueRange arguments) {
        copies.map(loop.getInductionVar(), counter);
        copies.map(part.carried, arguments.take_back(part.carried.size()));
        for (Operation *op : part.ops)
          b.clone(*op, copies);
        SmallVector<Value> next = arguments.take_front(moreInits.size());
        for (BlockArgument carried : part.carried)
          next.push_back(copies.lookupOrDefault(
              loop.getTiedLoopYieldedValue(carried)->get()));
        scf::YieldOp::create(b, loc, next);
      },
      loop.getUnsignedCmp());
  copy->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  return copy;
}

void rota::keepUsedPart(RewriterBase &rewriter, scf::ForOp loop) {
  SmallVector<Value> used;
  for (OpResult result : loop.getResults())
    if (!result.use_empty())
      used.push_back(loop.getTiedLoopRegionIterArg(result));
  if (!used.empty()) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(loop);
    SerialPart part = findSerialPart(loop, used);
    IRMapping copies;
    scf::ForOp copy = cloneSerialPart(rewriter, loop, part, {}, copies);
    for (auto [carried, result] :
         llvm::zip_equal(part.carried, copy.getResults()))
      rewriter.replaceAllUsesWith(loop.getTiedLoopResult(carried), result);
  }
  rewriter.eraseOp(loop);
}
