//===- RaiseOpenMPLoops.cpp - OpenMP loops as threaded foralls ------------===//
//
// LLVM's own lowering of OpenMP would tie the kernel to one runtime.
//
//===----------------------------------------------------------------------===//

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {
#define GEN_PASS_DEF_RAISEOPENMPLOOPSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Returns the loop nest that is all that `parallel` does, if it needs no
/// reduction and no private variable.
static omp::LoopNestOp findPlainLoopNest(omp::ParallelOp parallel) {
  Region &region = parallel.getRegion();
  if (!region.hasOneBlock() || region.getNumArguments() != 0 ||
      !llvm::hasSingleElement(region.front().without_terminator()))
    return nullptr;
  auto sharing = dyn_cast<omp::WsloopOp>(region.front().front());
  if (!sharing || sharing->getNumOperands() != 0 || sharing.getOrdered())
    return nullptr;
  auto nest = dyn_cast<omp::LoopNestOp>(sharing.getRegion().front().front());
  if (!nest || !nest.getRegion().hasOneBlock() || nest.getLoopInclusive() ||
      !nest.getIVs().front().getType().isIndex())
    return nullptr;
  return nest;
}

static LogicalResult raiseToForall(omp::ParallelOp parallel) {
  omp::LoopNestOp nest = findPlainLoopNest(parallel);
  if (!nest)
    return emitError(parallel.getLoc(),
                     "cannot lower this op: an 'omp.parallel' must hold one "
                     "loop nest over indices, with no reduction and no private "
                     "variable");
  IRRewriter rewriter(parallel);
  SmallVector<Attribute> mapping(nest.getIVs().size(),
                                 rewriter.getAttr<ThreadsAttr>());
  auto forall = scf::ForallOp::create(
      rewriter, nest.getLoc(), getAsOpFoldResult(nest.getLoopLowerBounds()),
      getAsOpFoldResult(nest.getLoopUpperBounds()),
      getAsOpFoldResult(nest.getLoopSteps()), /*outputs=*/ValueRange(),
      rewriter.getArrayAttr(mapping));
  Block *body = &nest.getRegion().front();
  rewriter.eraseOp(body->getTerminator());
  rewriter.inlineBlockBefore(body, forall.getTerminator(),
                             forall.getInductionVars());
  rewriter.eraseOp(parallel);
  return success();
}

namespace {
struct RaiseOpenMPLoops
    : rota::impl::RaiseOpenMPLoopsPassBase<RaiseOpenMPLoops> {
  void runOnOperation() override {
    auto visit = [](omp::ParallelOp op) {
      return WalkResult(raiseToForall(op));
    };
    if (getOperation()->walk(visit).wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
