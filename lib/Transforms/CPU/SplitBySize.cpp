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
/// The other `tiles` get branches of their own.
static SetVector<Operation *>
collectWithProducers(Operation *tile, ArrayRef<linalg::LinalgOp> tiles) {
  DominanceInfo dominance;
  SetVector<Operation *> ops;
  for (Value operand : tile->getOperands()) {
    auto producer = operand.getDefiningOp<linalg::LinalgOp>();
    if (producer && isMemoryEffectFree(producer) &&
        !llvm::is_contained(tiles, producer) &&
        producer->getBlock() == tile->getBlock() &&
        llvm::all_of(producer->getUsers(), [&](Operation *user) {
          return dominance.dominates(tile, user);
        }))
      ops.insert(producer);
  }
  ops.insert(tile);
  return ops;
}

static OpFoldResult buildLoopSize(OpBuilder &b, linalg::LinalgOp tile,
                                  int64_t dim) {
  if (OpFoldResult size = findLoopSize(tile, dim))
    return size;
  // Measuring every operand would keep their producers out of the branches.
  Value operand;
  unsigned operandDim = 0;
  if (succeeded(
          tile.mapIterationSpaceDimToOperandDim(dim, operand, operandDim)))
    return linalg::createFoldedDimOp(b, tile.getLoc(), operand, operandDim);
  return tile.createLoopRanges(b, tile.getLoc())[dim].size;
}

static Operation *splitOne(RewriterBase &rewriter, linalg::LinalgOp tile,
                           ArrayRef<linalg::LinalgOp> tiles, int64_t dim,
                           int64_t limit) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(tile);
  Location loc = tile.getLoc();
  OpFoldResult size = buildLoopSize(rewriter, tile, dim);
  Value isSmall = rewriter.createOrFold<arith::CmpIOp>(
      loc, arith::CmpIPredicate::sle,
      getValueOrCreateConstantIndexOp(rewriter, loc, size),
      arith::ConstantIndexOp::create(rewriter, loc, limit));

  SetVector<Operation *> ops = collectWithProducers(tile, tiles);
  auto isOutside = [&](OpOperand &use) {
    return llvm::none_of(
        ops, [&](Operation *op) { return op->isAncestor(use.getOwner()); });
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

SmallVector<Operation *> rota::splitBySize(RewriterBase &rewriter,
                                           ArrayRef<linalg::LinalgOp> tiles,
                                           int64_t dim, int64_t limit) {
  return llvm::map_to_vector(tiles, [&](linalg::LinalgOp tile) {
    return splitOne(rewriter, tile, tiles, dim, limit);
  });
}
