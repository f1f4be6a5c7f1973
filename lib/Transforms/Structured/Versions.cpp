//===- Versions.cpp - Choices at run time ---------------------------------===//

#include "rota/Transforms/Structured/Versions.h"

#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Loops.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

llvm::Error rota::checkVersions(Operation *op, OpFoldResult condition) {
  if (llvm::Error refusal = checkLoops(op, {}))
    return refusal;
  auto value = dyn_cast<Value>(condition);
  if (value && !DominanceInfo().properlyDominates(value, op))
    return refuse(value.getLoc(),
                  "the condition is not computed before the op");
  Operation *end = &op->getBlock()->back();
  if (!end->hasTrait<OpTrait::ReturnLike>())
    return refuse(end->getLoc(),
                  "the op's block does not end by returning "
                  "its values",
                  "make the versions before any parallel loop");
  return llvm::Error::success();
}

Operation *rota::makeVersions(RewriterBase &rewriter, Operation *op,
                              OpFoldResult condition) {
  Operation *end = op->getBlock()->getTerminator();
  // Each version may fold the fill away in its own manner.
  Operation *first = op;
  Value start = getDestination(op->getResult(0)).get();
  if (auto fill = start.getDefiningOp<linalg::FillOp>();
      fill && getReads(start).size() == 1) {
    forwardSizes(rewriter, fill);
    rewriter.moveOpBefore(fill, op);
    first = fill;
  }
  SmallVector<Operation *> rest(llvm::make_pointer_range(
      llvm::make_range(first->getIterator(), end->getIterator())));
  SetVector<Value> outputs;
  for (Value value : end->getOperands())
    if (llvm::is_contained(rest, value.getDefiningOp()))
      outputs.insert(value);

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(first);
  Location loc = op->getLoc();
  Value holds = arith::CmpIOp::create(
      rewriter, loc, arith::CmpIPredicate::ne,
      getValueOrCreateConstantIndexOp(rewriter, loc, condition),
      arith::ConstantIndexOp::create(rewriter, loc, 0));
  auto branch = scf::IfOp::create(
      rewriter, loc, ValueRange(outputs.getArrayRef()).getTypes(), holds,
      /*addThenBlock=*/true, /*addElseBlock=*/true);
  rewriter.replaceUsesWithIf(
      outputs.getArrayRef(), branch.getResults(),
      [&](OpOperand &use) { return use.getOwner() == end; });

  IRMapping copies;
  rewriter.setInsertionPointToEnd(branch.thenBlock());
  for (Operation *member : rest) {
    rewriter.clone(*member, copies);
    rewriter.moveOpBefore(member, branch.elseBlock(),
                          branch.elseBlock()->end());
  }
  scf::YieldOp::create(rewriter, loc,
                       llvm::map_to_vector(outputs, [&](Value output) {
                         return copies.lookup(output);
                       }));
  rewriter.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(rewriter, loc, outputs.getArrayRef());
  return copies.lookup(op);
}
