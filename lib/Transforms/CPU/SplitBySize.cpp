//===- SplitBySize.cpp - Two versions of a tile ---------------------------===//

#include "rota/Transforms/CPU/SplitBySize.h"

#include "TileGeometry.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

llvm::Error rota::checkSplitBySize(linalg::LinalgOp tile, int64_t dim) {
  return checkLoopDim(tile, dim);
}

/// The linalg ops that compute `tile`'s operands and that nothing needs sooner,
/// then `tile`. Together, each version can pass its values on in registers.
static SetVector<Operation *> collectWithProducers(Operation *tile) {
  DominanceInfo dominance;
  SetVector<Operation *> ops;
  for (Value operand : tile->getOperands()) {
    auto producer = operand.getDefiningOp<linalg::LinalgOp>();
    if (producer && isMemoryEffectFree(producer) &&
        producer->getBlock() == tile->getBlock() &&
        llvm::all_of(producer->getUsers(), [&](Operation *user) {
          return dominance.dominates(tile, user);
        }))
      ops.insert(producer);
  }
  ops.insert(tile);
  return ops;
}

Operation *rota::splitBySize(RewriterBase &rewriter, linalg::LinalgOp tile,
                             int64_t dim, int64_t limit) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(tile);
  Location loc = tile.getLoc();
  OpFoldResult size = findLoopSize(tile, dim);
  if (!size) {
    // Measuring the tile's own operands could give its inits another use.
    Value operand;
    unsigned operandDim = 0;
    (void)tile.mapIterationSpaceDimToOperandDim(dim, operand, operandDim);
    size = linalg::createFoldedDimOp(rewriter, loc, operand, operandDim);
  }
  Value isSmall = rewriter.createOrFold<arith::CmpIOp>(
      loc, arith::CmpIPredicate::sle,
      getValueOrCreateConstantIndexOp(rewriter, loc, size),
      arith::ConstantIndexOp::create(rewriter, loc, limit));

  SetVector<Operation *> ops = collectWithProducers(tile);
  auto isOutside = [&](OpOperand &use) {
    return !ops.contains(use.getOwner());
  };
  SmallVector<Value> outputs;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (op == tile || llvm::any_of(result.getUses(), isOutside))
        outputs.push_back(result);
  auto branch =
      scf::IfOp::create(rewriter, loc, ValueRange(outputs).getTypes(), isSmall,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  rewriter.replaceUsesWithIf(outputs, branch.getResults(), isOutside);

  IRMapping twins;
  rewriter.setInsertionPointToEnd(branch.thenBlock());
  for (Operation *op : ops) {
    rewriter.clone(*op, twins);
    rewriter.moveOpBefore(op, branch.elseBlock(), branch.elseBlock()->end());
  }
  scf::YieldOp::create(rewriter, loc,
                       llvm::map_to_vector(outputs, [&](Value output) {
                         return twins.lookup(output);
                       }));
  rewriter.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(rewriter, loc, outputs);
  return twins.lookup(tile.getOperation());
}
