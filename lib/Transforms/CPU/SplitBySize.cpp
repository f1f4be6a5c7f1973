//===- SplitBySize.cpp - Two versions of a tile ---------------------------===//

#include "rota/Transforms/CPU/SplitBySize.h"

#include "TileGeometry.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

llvm::Error rota::checkSplitBySize(linalg::LinalgOp tile, int64_t dim) {
  return checkLoopDim(tile, dim);
}

/// Appends the linalg ops that compute only `op`'s destinations, then `op`.
/// They go along so that each version can keep its accumulator in registers.
static void collectWithInits(linalg::LinalgOp op,
                             SmallVectorImpl<Operation *> &ops) {
  for (Value init : op.getDpsInits()) {
    auto producer = init.getDefiningOp<linalg::LinalgOp>();
    if (producer && producer->hasOneUse() && isMemoryEffectFree(producer) &&
        producer->getBlock() == op->getBlock())
      collectWithInits(producer, ops);
  }
  ops.push_back(op);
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

  SmallVector<Operation *> ops;
  collectWithInits(tile, ops);
  auto branch =
      scf::IfOp::create(rewriter, loc, tile->getResultTypes(), isSmall,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  rewriter.replaceAllUsesWith(tile->getResults(), branch.getResults());

  IRMapping twins;
  rewriter.setInsertionPointToEnd(branch.thenBlock());
  for (Operation *op : ops) {
    rewriter.clone(*op, twins);
    rewriter.moveOpBefore(op, branch.elseBlock(), branch.elseBlock()->end());
  }
  Operation *small = twins.lookup(tile.getOperation());
  scf::YieldOp::create(rewriter, loc, small->getResults());
  rewriter.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(rewriter, loc, tile->getResults());
  return small;
}
