//===- CreateLaunch.cpp - A forall as a gpu.launch ------------------------===//

#include "rota/Transforms/GPU/LaunchLoops.h"

#include "DistributeLoop.h"
#include "HostRuns.h"
#include "Spread.h"
#include "TeamBuffers.h"
#include "TeamCode.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace rota;

/// Along y and z. Along x, the limit is beyond what fits in memory.
static constexpr int64_t kMaxGridSize = 65535;

static Team getBlockTeam(OpBuilder &builder, gpu::LaunchOp launch,
                         int64_t threads) {
  builder.setInsertionPointToStart(&launch.getBody().front());
  auto [x, y, z] = launch.getThreadIds();
  auto [width, height, depth] = launch.getBlockSizeOperandValues();
  Value index = x;
  if (!isOneInteger(height) || !isOneInteger(depth))
    index = affine::AffineLinearizeIndexOp::create(
        builder, launch.getLoc(), ValueRange{z, y, x},
        getAsOpFoldResult(ValueRange{depth, height, width}), /*disjoint=*/true);
  return {Worker::Block, threads, index, threads};
}

static void lowerInsideLaunch(RewriterBase &rewriter, gpu::LaunchOp launch,
                              int64_t threads) {
  bool isPerThread = namesThreads(launch);
  // Such threads may agree on nothing, so each fills its own buffers.
  if (isPerThread)
    launch.walk([&](scf::ForallOp loop) {
      if (isPeerLoop(loop))
        rewriter.modifyOpInPlace(loop, [&] { loop.removeMappingAttr(); });
    });
  auto *lower = isPerThread ? lowerMappedLoops : lowerTeamCode;
  Team team = getBlockTeam(rewriter, launch, threads);
  lower(rewriter, &launch.getBody().front(), team);
}

/// A temporary that only one block sees is better off in its shared memory.
static void sinkTemporaries(RewriterBase &rewriter, scf::ForallOp block,
                            int64_t budget) {
  block.walk(
      [&](memref::AllocOp own) { budget -= getMaxBytes(own).value_or(0); });
  auto allocations =
      llvm::to_vector(block->getBlock()->getOps<memref::AllocOp>());
  for (memref::AllocOp allocation : llvm::reverse(allocations)) {
    std::optional<int64_t> bytes = getMaxBytes(allocation);
    if (!bytes || allocation->use_empty() ||
        (*bytes > budget && !isInSharedMemory(allocation.getType())) ||
        !llvm::all_of(allocation->getUsers(), [&](Operation *user) {
          return block->isAncestor(user) || isa<memref::DeallocOp>(user);
        }))
      continue;
    budget -= llvm::alignTo(*bytes, 128);
    eraseDeallocations(rewriter, allocation);
    rewriter.moveOpBefore(allocation, &block.getBody()->front());
  }
}

static gpu::LaunchOp moveIntoLaunch(RewriterBase &rewriter, scf::ForallOp loop,
                                    ArrayRef<OpFoldResult> grid,
                                    const LaunchPlan &plan) {
  Location loc = loop.getLoc();
  auto constant = [&](int64_t size) -> Value {
    return arith::ConstantIndexOp::create(rewriter, loc, size);
  };
  SmallVector<Value> blocks =
      getValueOrCreateConstantIndexOp(rewriter, loc, grid);
  Value one = constant(1), threads = constant(plan.blockThreads);
  std::array<Value, 3> cluster;
  if (plan.clusterBlocks != 0) {
    cluster = {constant(plan.clusterBlocks), one, one};
    blocks[0] =
        rewriter.createOrFold<arith::MulIOp>(loc, blocks[0], cluster[0]);
  }
  auto launch = gpu::LaunchOp::create(
      rewriter, loc, blocks[0], blocks[1], blocks[2], threads, one, one,
      /*dynamicSharedMemorySize=*/nullptr, /*asyncTokenType=*/nullptr,
      ValueRange(), TypeRange(), TypeRange(), cluster[0], cluster[1],
      cluster[2]);
  // Upstream's builder leaves out the clusters' arguments.
  while (launch.getBody().getNumArguments() <
         launch.getNumConfigRegionAttributes())
    launch.getBody().addArgument(rewriter.getIndexType(), loc);
  rewriter.setInsertionPointToEnd(&launch.getBody().front());
  rewriter.moveOpBefore(loop, gpu::TerminatorOp::create(rewriter, loc));
  return launch;
}

static gpu::LaunchOp launchOnThreads(RewriterBase &rewriter, scf::ForallOp loop,
                                     const LaunchPlan &plan) {
  Location loc = loop.getLoc();
  SmallVector<unsigned> dims = getDimensionOrder(loop);
  OpFoldResult total = createTripCount(rewriter, loop, dims);
  OpFoldResult one = rewriter.getIndexAttr(1);
  AffineExpr a, b;
  bindDims(rewriter.getContext(), a, b);
  OpFoldResult blocks = affine::makeComposedFoldedAffineApply(
      rewriter, loc, a.ceilDiv(plan.blockThreads), {total});
  gpu::LaunchOp launch =
      moveIntoLaunch(rewriter, loop, {blocks, one, one}, plan);

  Team team = getBlockTeam(rewriter, launch, plan.blockThreads);
  Value thread = affine::makeComposedAffineApply(
      rewriter, loc, a * plan.blockThreads + b,
      {launch.getBlockIds().x, team.threadInBlock});
  if (getConstantIntValue(total).value_or(1) % plan.blockThreads != 0) {
    Value hasWork = arith::CmpIOp::create(
        rewriter, loc, arith::CmpIPredicate::slt, thread,
        getValueOrCreateConstantIndexOp(rewriter, loc, total));
    auto branch =
        scf::IfOp::create(rewriter, loc, hasWork, /*withElseRegion=*/false);
    rewriter.moveOpBefore(loop, branch.thenYield());
  }
  team.kind = Worker::Thread;
  team.threads = 1;
  lowerTeamCode(rewriter, loop.getBody(), team);
  distributeLoop(rewriter, loop, Deal{dims, thread, total, /*isExact=*/true});
  return launch;
}

static gpu::LaunchOp launchOnTeams(RewriterBase &rewriter, scf::ForallOp loop,
                                   const LaunchPlan &plan) {
  SmallVector<Deal> deals;
  for (ArrayRef<unsigned> dims : getGridAxes(loop)) {
    Deal deal{llvm::to_vector(dims), {}, createTripCount(rewriter, loop, dims)};
    deal.isExact =
        deals.empty() ||
        getConstantBound(deal.workers).value_or(INT64_MAX) <= kMaxGridSize;
    if (!deal.isExact)
      deal.workers = affine::makeComposedFoldedAffineMin(
          rewriter, loop.getLoc(), rewriter.getMultiDimIdentityMap(2),
          {deal.workers, rewriter.getIndexAttr(kMaxGridSize)});
    deals.push_back(deal);
  }
  gpu::LaunchOp launch = moveIntoLaunch(
      rewriter, loop, {deals[0].workers, deals[1].workers, deals[2].workers},
      plan);

  Team team = getBlockTeam(rewriter, launch, plan.blockThreads);
  gpu::KernelDim3 ids = launch.getBlockIds();
  if (plan.clusterBlocks != 0) {
    team.kind = Worker::Cluster;
    team.threads *= plan.clusterBlocks;
    ids.x =
        gpu::ClusterIdOp::create(rewriter, loop.getLoc(), gpu::Dimension::x);
  }
  for (auto [deal, id] :
       llvm::zip_equal(deals, std::array{ids.x, ids.y, ids.z}))
    deal.worker = id;

  lowerTeamCode(rewriter, loop.getBody(), team);
  if (llvm::any_of(deals,
                   [&](const Deal &deal) { return mayRepeat(loop, deal); }))
    separateIterations(rewriter, loop, team);
  distributeLoop(rewriter, loop, deals);
  return launch;
}

Operation *rota::createLaunch(RewriterBase &rewriter, const LaunchPlan &plan,
                              const Target &target) {
  OpBuilder::InsertionGuard guard(rewriter);
  if (auto launch = dyn_cast<gpu::LaunchOp>(plan.first)) {
    lowerInsideLaunch(rewriter, launch, plan.blockThreads);
    return launch;
  }

  auto loop = dyn_cast<scf::ForallOp>(plan.first);
  if (!isGridLoop(plan.first)) {
    hoistIndependentOps(rewriter, {plan.first, plan.last});
    loop = wrapInForall(rewriter, plan.first, plan.last);
    mapTo(rewriter, loop, Worker::Block);
    sinkTemporaries(rewriter, loop, target.sharedBytes);
  }
  rewriter.setInsertionPoint(loop);
  return getWorker(loop) == Worker::GridThread
             ? launchOnThreads(rewriter, loop, plan)
             : launchOnTeams(rewriter, loop, plan);
}
