//===- ThreadLoop.cpp - A thread loop and its peer loops ------------------===//
//
// Sharing a peer loop takes barriers, and every thread must reach those, even
// one that has no iteration of its own. So the whole team runs what the workers
// agree on, and only the rest is guarded:
//
//   forall t in 48               for k
//     for k                        barrier
//       tile = alloc               this thread's part of the peer loop
//       forall peers       =>      barrier
//       sum += tile[t]             if thread < 48: sum += tile[thread]
//     store sum                  if thread < 48: store sum
//
//===----------------------------------------------------------------------===//

#include "ThreadLoop.h"

#include "Agreement.h"
#include "Barriers.h"
#include "DistributeLoop.h"
#include "Spread.h"
#include "TeamBuffers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace rota;

/// Makes the ops of `run`, which are neighbours, depend on `hasWork`. An idle
/// thread gets poison for their results, and only ever passes it on.
static void guard(RewriterBase &rewriter, ArrayRef<Operation *> run,
                  Value hasWork) {
  Operation *last = run.back();
  auto isAfterRun = [&](OpOperand &use) {
    return last->isBeforeInBlock(
        last->getBlock()->findAncestorOpInBlock(*use.getOwner()));
  };
  SmallVector<Value> results;
  for (Operation *op : run)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isAfterRun))
        results.push_back(result);

  Location loc = last->getLoc();
  rewriter.setInsertionPointAfter(last);
  auto branch = scf::IfOp::create(rewriter, loc, ValueRange(results).getTypes(),
                                  hasWork, /*addThenBlock=*/true,
                                  /*addElseBlock=*/!results.empty());
  for (auto [result, guarded] : llvm::zip_equal(results, branch.getResults()))
    rewriter.replaceUsesWithIf(result, guarded, isAfterRun);
  rewriter.setInsertionPointToStart(branch.thenBlock());
  Operation *yield = scf::YieldOp::create(rewriter, loc, results);
  for (Operation *op : run)
    rewriter.moveOpBefore(op, yield);
  if (results.empty())
    return;
  rewriter.setInsertionPointToStart(branch.elseBlock());
  for (Value &result : results)
    result = ub::PoisonOp::create(rewriter, loc, result.getType());
  scf::YieldOp::create(rewriter, loc, results);
}

/// Outside the guards, views and indices keep the bounds and the alignment that
/// later steps look for, and a worker's buffers outlive each guard.
static bool isHarmless(Operation *op) {
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return getMaxBytes(op).has_value();
  return op->getNumRegions() == 0 && isPure(op) && !isCollective(op);
}

static void guardOwnWork(RewriterBase &rewriter, Block &block,
                         const Agreement &agreement, Value hasWork) {
  SetVector<Operation *> run;
  auto comesFromRun = [&](Value value) {
    return run.contains(value.getDefiningOp());
  };
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    bool isControlFlow = llvm::is_contained(agreement.controlFlow, op);
    if (isControlFlow || op == block.getTerminator() || getWorker(op)) {
      if (!run.empty())
        guard(rewriter, run.takeVector(), hasWork);
    } else if (!agreement.computations.contains(op) &&
               (!isHarmless(op) ||
                llvm::any_of(op->getOperands(), comesFromRun))) {
      run.insert(op);
    } else if (!run.empty()) {
      rewriter.moveOpBefore(op, run.front());
    }
    if (isControlFlow)
      for (Region &region : op->getRegions())
        for (Block &nested : region)
          guardOwnWork(rewriter, nested, agreement, hasWork);
  }
}

/// Whether a serial loop may run `op` again before the block meets a barrier.
static bool recursWithoutBarrier(Operation *op) {
  for (; !isa<gpu::LaunchOp>(op); op = op->getParentOp()) {
    if (!op->getBlock()->getOps<gpu::BarrierOp>().empty())
      return false;
    if (isa<LoopLikeOpInterface>(op->getParentOp()) &&
        !getWorker(op->getParentOp()))
      return true;
  }
  return false;
}

void rota::lowerThreadLoop(RewriterBase &rewriter, scf::ForallOp loop,
                           const Team &team) {
  rewriter.setInsertionPoint(loop);
  Deal deal{getDimensionOrder(loop),
            team.createPartIndex(rewriter, loop.getLoc(), 1),
            rewriter.getIndexAttr(team.threads)};
  Agreement agreement = findAgreement(loop);
  if (agreement.writers.empty() || getMaxTripCount(loop) == 0)
    return distributeLoop(rewriter, loop, deal);

  SmallVector<scf::ForallOp> sharedLoops;
  for (Operation *op : agreement.writers) {
    sharedLoops.push_back(canSpread(op) ? spread(rewriter, op)
                                        : wrapInForall(rewriter, op, op));
    mapTo(rewriter, sharedLoops.back(), Worker::Thread);
  }
  bool repeats = mayRepeat(loop, deal) || recursWithoutBarrier(loop);
  distributeInRounds(rewriter, loop, deal, [&](Value hasWork) {
    if (hasWork)
      guardOwnWork(rewriter, *loop.getBody(), agreement, hasWork);
    insertBarriersFor(rewriter, loop.getBody(), team, agreement.tileAliases,
                      repeats);
  });
  for (Operation *tile : agreement.tiles)
    moveToSharedMemory(rewriter, tile, team);
  for (scf::ForallOp shared : sharedLoops)
    lowerThreadLoop(rewriter, shared, team);
}
