//===- CleanUp.cpp - What the edits leave behind --------------------------===//

#include "rota/Transforms/Forall/Fusion.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/CSE.h"

using namespace rota;

void rota::cleanUpAfterEdits(RewriterBase &rewriter, Operation *scope) {
  scope->walk<WalkOrder::PreOrder, ReverseIterator>([&](Operation *op) {
    bool isDead = isOpTriviallyDead(op) ||
                  (op->use_empty() && isa<bufferization::AllocTensorOp>(op));
    if (op == scope || !isDead)
      return WalkResult::advance();
    rewriter.eraseOp(op);
    return WalkResult::skip();
  });
  // Bufferization updates a tile in place only if it sees one slice. Across
  // loops, CSE would compare each body with all the others.
  scope->walk<WalkOrder::PreOrder>([&](scf::ForallOp loop) {
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, loop);
    return WalkResult::skip();
  });
}
