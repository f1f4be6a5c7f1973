//===- TeamCode.cpp - The body of a team's loop ---------------------------===//
//
// All of a team's threads run the control flow, the arithmetic and the reads
// between its mapped loops, and so agree on every value there. An op that
// writes becomes a mapped loop of its own. What then differs between threads is
// all inside mapped loops, and a barrier is safe anywhere outside them.
//
//===----------------------------------------------------------------------===//

#include "TeamCode.h"

#include "Barriers.h"
#include "DistributeLoop.h"
#include "Spread.h"
#include "TeamBuffers.h"
#include "ThreadLoop.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"

using namespace rota;

static bool isAllocation(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp>(op);
}

/// Whether `op` writes memory, or may.
static bool mustRunOnce(Operation *op) {
  return holds(op, [](Operation *nested) {
    if (isCollective(nested) || nested->hasTrait<OpTrait::IsTerminator>())
      return false;
    if (isa<MemoryEffectOpInterface>(nested))
      return hasEffect<MemoryEffects::Write>(nested);
    return !nested->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  });
}

/// Whether the whole team steps into the regions of `op`.
static bool isTeamControlFlow(Operation *op) {
  if (getWorker(op) || canSpread(op) ||
      !isa<RegionBranchOpInterface, LoopLikeOpInterface>(op))
    return false;
  return holdsMappedLoop(op) || holds(op, isCollective) ||
         holds(op, canSpread) || (op->getNumResults() != 0 && mustRunOnce(op));
}

/// The ops of `body` and of its team control flow, outermost first.
static void collectTeamOps(OpRange body, SmallVectorImpl<Operation *> &ops) {
  for (Operation &op : body) {
    ops.push_back(&op);
    if (isTeamControlFlow(&op))
      for (Region &region : op.getRegions())
        for (Block &block : region)
          collectTeamOps(block, ops);
  }
}

static SmallVector<Operation *> getTeamOps(OpRange body) {
  SmallVector<Operation *> ops;
  collectTeamOps(body, ops);
  return ops;
}

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

SmallVector<Operation *> rota::findWriters(Block *body) {
  return llvm::filter_to_vector(getTeamOps(*body), [](Operation *op) {
    return !getWorker(op) && !isTeamControlFlow(op) && mustRunOnce(op);
  });
}

bool rota::namesThreads(gpu::LaunchOp launch) {
  auto [x, y, z] = launch.getThreadIds();
  return !x.use_empty() || !y.use_empty() || !z.use_empty() ||
         holds(launch, llvm::IsaPred<gpu::ThreadIdOp, gpu::GlobalIdOp>);
}

static llvm::Error checkAllocation(Operation *op, Worker worker) {
  if (worker == Worker::Cluster)
    return refuse(
        op->getLoc(), "a cluster has no memory of its own",
        "allocate the buffer in a block's loop, or outside the launch");
  if (!getMaxBytes(op))
    return refuse(op->getLoc(),
                  "a buffer in shared memory needs a dense layout and a "
                  "constant bound on its size");
  return llvm::Error::success();
}

static llvm::Error checkThreadCode(OpRange body) {
  SmallVector<Operation *> ops;
  for (Operation &op : body)
    op.walk([&](Operation *nested) { ops.push_back(nested); });
  for (Operation *op : ops) {
    if (std::optional<Worker> inner = getWorker(op))
      return refuse(op->getLoc(), "a loop mapped to " + getName(*inner) +
                                      " lies in one thread's code");
    if (isa<gpu::BarrierOp>(op))
      return refuse(op->getLoc(), "only some threads might reach this barrier",
                    "end the thread loop there; barriers between loops are "
                    "inserted for you");
    if (isAllocation(op) && isInSharedMemory(op->getResult(0).getType()))
      if (llvm::Error refusal = checkAllocation(op, Worker::Thread))
        return refusal;
  }
  return llvm::Error::success();
}

static llvm::Error checkNestedLoop(scf::ForallOp loop, Worker outer) {
  Worker inner = *getWorker(loop);
  if (inner <= outer || (outer == Worker::Cluster) != (inner == Worker::Block))
    return refuse(loop.getLoc(),
                  "a loop mapped to " + getName(inner) +
                      " lies directly in one mapped to " + getName(outer),
                  "from the outside in: clusters, blocks, warpgroups, warps, "
                  "threads; and a cluster needs its blocks");
  return checkTeamCode(*loop.getBody(), inner);
}

static llvm::Error checkTeamOp(Operation *op, Worker worker) {
  if (getWorker(op))
    return checkNestedLoop(cast<scf::ForallOp>(op), worker);
  if (isAllocation(op))
    return checkAllocation(op, worker);
  if (isa<gpu::BarrierOp>(op) && worker > Worker::Block)
    return refuse(op->getLoc(), "only some of the block's " + getName(worker) +
                                    " might reach this barrier");

  if (isTeamControlFlow(op)) {
    if (hasDivergentControl(op) && (holdsMappedLoop(op) || mustRunOnce(op)))
      return refuse(op->getLoc(),
                    "threads may take different paths here, so no barrier "
                    "could stand inside");
    return llvm::Error::success();
  }
  if (holdsMappedLoop(op))
    return refuse(op->getLoc(), "a mapped loop lies in an op that is no loop "
                                "or branch");
  if (op->getNumResults() != 0 && mustRunOnce(op) &&
      (worker == Worker::Cluster ||
       !llvm::all_of(op->getResultTypes(), [](Type type) {
         return type.isIntOrIndexOrFloat() || isa<VectorType>(type);
       })))
    return refuse(op->getLoc(), "this op must run once, and its results cannot "
                                "be passed to the other threads");
  return llvm::Error::success();
}

llvm::Error rota::checkTeamCode(OpRange body, Worker worker) {
  if (worker == Worker::Thread || worker == Worker::GridThread)
    return checkThreadCode(body);
  for (Operation *op : getTeamOps(body))
    if (llvm::Error refusal = checkTeamOp(op, worker))
      return refusal;
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Rewrite
//===----------------------------------------------------------------------===//

/// Runs `op` on one thread, which hands its results on through memory.
static scf::ForallOp runOnce(RewriterBase &rewriter, Operation *op) {
  Location loc = op->getLoc();
  scf::ForallOp loop = wrapInForall(rewriter, op, op);
  for (Value result : op->getResults()) {
    rewriter.setInsertionPoint(loop);
    Value slot = memref::AllocOp::create(rewriter, loc,
                                         MemRefType::get({}, result.getType()));
    rewriter.setInsertionPointAfter(loop);
    rewriter.replaceAllUsesWith(result,
                                memref::LoadOp::create(rewriter, loc, slot));
    rewriter.setInsertionPoint(loop.getTerminator());
    memref::StoreOp::create(rewriter, loc, result, slot);
  }
  return loop;
}

static void turnWritesIntoLoops(RewriterBase &rewriter, Block *body,
                                Worker team) {
  for (Operation *op : findWriters(body)) {
    if (team == Worker::Cluster)
      mapTo(rewriter, runOnce(rewriter, op), Worker::Block);
    else
      mapTo(rewriter,
            canSpread(op) ? spread(rewriter, op) : runOnce(rewriter, op),
            Worker::Thread);
  }
}

static void lowerLoop(RewriterBase &rewriter, scf::ForallOp loop,
                      const Team &outer) {
  Team inner = outer;
  inner.kind = *getWorker(loop);
  inner.threads = inner.kind == Worker::Block ? outer.blockThreads
                                              : getThreadCount(inner.kind);
  lowerTeamCode(rewriter, loop.getBody(), inner);
  if (inner.kind == Worker::Thread)
    return lowerThreadLoop(rewriter, loop, outer);

  Location loc = loop.getLoc();
  rewriter.setInsertionPoint(loop);
  Deal deal{getDimensionOrder(loop),
            {},
            rewriter.getIndexAttr(outer.threads / inner.threads)};
  if (inner.kind == Worker::Block)
    deal.worker =
        gpu::ClusterBlockIdOp::create(rewriter, loc, gpu::Dimension::x)
            .getResult();
  else
    deal.worker = outer.createPartIndex(rewriter, loc, inner.threads);

  if (mayRepeat(loop, deal))
    separateIterations(rewriter, loop, inner);
  distributeLoop(rewriter, loop, deal);
}

void rota::separateIterations(RewriterBase &rewriter, scf::ForallOp loop,
                              const Team &team) {
  auto isShared = [](Operation *op) {
    return isAllocation(op) && isInSharedMemory(op->getResult(0).getType());
  };
  if (team.threads == 1 || team.kind == Worker::Cluster ||
      !holds(loop, isShared))
    return;
  rewriter.setInsertionPoint(loop.getTerminator());
  team.createBarrier(rewriter, loop.getLoc());
}

void rota::lowerMappedLoops(RewriterBase &rewriter, Block *body,
                            const Team &team) {
  insertBarriers(rewriter, body, team);
  for (Operation *op : llvm::filter_to_vector(getTeamOps(*body), getWorker))
    lowerLoop(rewriter, cast<scf::ForallOp>(op), team);
}

void rota::lowerTeamCode(RewriterBase &rewriter, Block *body,
                         const Team &team) {
  OpBuilder::InsertionGuard guard(rewriter);
  SmallVector<Operation *> allocations;
  if (team.kind == Worker::Thread) {
    body->walk([&](Operation *op) {
      if (isAllocation(op) && isInSharedMemory(op->getResult(0).getType()))
        allocations.push_back(op);
    });
  } else {
    turnWritesIntoLoops(rewriter, body, team.kind);
    allocations = llvm::filter_to_vector(getTeamOps(*body), isAllocation);
  }
  for (Operation *allocation : allocations)
    moveToSharedMemory(rewriter, allocation, team);
  if (team.kind != Worker::Thread)
    lowerMappedLoops(rewriter, body, team);
}
