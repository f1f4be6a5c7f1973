//===- CopyPipeline.cpp - cp.async, stages ahead --------------------------===//
//
//   start the copies of the first S - 1 steps, a group for each
//   for each step
//     wait until S - 2 groups are left; barrier
//     start the step S - 1 ahead, in the buffer of the step before
//     use this step's buffer
//
// The one barrier shows that this step's tiles have arrived, and that all
// threads are done with the step before.
//

#include "DirectStores.h"
#include "TileCopies.h"
#include "rota/Transforms/GPU/Team.h"
#include "rota/Transforms/TensorCores/TileMoves.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace rota;

static constexpr int64_t kMaxCopyStages = 16;

static llvm::Error checkFetch(FetchTileOp fetch, gpu::LaunchOp launch) {
  auto isGiven = [&](Value value) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (auto loop = scf::getForInductionVarOwner(value))
      return loop->isAncestor(fetch);
    return argument && argument.getOwner()->getParentOp() == launch &&
           !dependsOnThread(value);
  };
  SmallVector<Value> needed(fetch.getIndices());
  for (Operation *op = fetch->getParentOp(); op != launch;
       op = op->getParentOp()) {
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop || !loop.getInductionVar().getType().isIndex())
      return refuse(op->getLoc(), "not all of the block's threads may reach "
                                  "the 'rota.fetch_tile' in this op");
    llvm::append_range(needed, op->getOperands().take_front(3));
  }
  if (launch->isAncestor(fetch.getSource().getParentBlock()->getParentOp()) ||
      !llvm::all_of(needed, [&](Value value) {
        return canRecompute(value, launch, isGiven);
      }))
    return refuse(fetch.getLoc(),
                  "the tile's place depends on more than the block and the "
                  "loops around it");
  return llvm::Error::success();
}

llvm::Error rota::checkTileMoves(gpu::LaunchOp launch) {
  if (!holds(launch, llvm::IsaPred<FetchTileOp, StoreFragmentsOp>))
    return llvm::Error::success();
  Value shared = launch.getDynamicSharedMemorySize();
  if (getConstantIntValue(launch.getBlockSizeX()).value_or(1) % kWarpLanes ||
      !isOneInteger(launch.getBlockSizeY()) ||
      !isOneInteger(launch.getBlockSizeZ()) ||
      !launch.getBody().hasOneBlock() ||
      (shared && !getConstantIntValue(shared)))
    return refuse(launch.getLoc(),
                  "tiles need a block of whole warps along x, whose size and "
                  "shared memory are constants");
  for (const FetchGroup &group : findFetchGroups(launch))
    for (FetchTileOp fetch : group.fetches)
      if (llvm::Error refusal = checkFetch(fetch, launch))
        return refusal;
  return llvm::Error::success();
}

void rota::lowerTileMoves(RewriterBase &rewriter, gpu::LaunchOp launch) {
  for (const FetchGroup &group : findFetchGroups(launch))
    fetchAtOnce(rewriter, launch, group);
  launch.walk(
      [&](StoreFragmentsOp store) { storeDirectly(rewriter, launch, store); });
}

llvm::Error rota::checkCopyPipeline(gpu::LaunchOp launch, int64_t stages,
                                    const Target &target) {
  if (stages < 1 || stages > kMaxCopyStages)
    return refuse(launch.getLoc(),
                  "there cannot be " + Twine(stages) + " stages",
                  "give 1 to " + Twine(kMaxCopyStages));
  if (!holds(launch, llvm::IsaPred<FetchTileOp>))
    return refuse(launch.getLoc(), "the launch fetches no tile");
  if (llvm::Error refusal = checkTileMoves(launch))
    return refusal;
  int64_t bytes = 0;
  for (const FetchGroup &group : findFetchGroups(launch))
    bytes += group.bytes * (group.innermostLoop ? stages : 1);
  return checkSharedMemory(launch, bytes, target);
}

static void pipelineLoop(RewriterBase &rewriter, gpu::LaunchOp launch,
                         const FetchGroup &group, int64_t stages) {
  scf::ForOp loop = group.innermostLoop;
  Value ring = reserveSharedMemory(rewriter, launch, stages * group.bytes);
  ThreadCode code(rewriter, loop);
  auto start = [&](Value from, int64_t ahead, Word slot) {
    Word step = code(from) + code(loop.getStep()) * ahead;
    code.when(step.isBelow(loop.getUpperBound()), [&] {
      IRMapping given;
      given.map(loop.getInductionVar(), Value(step));
      for (auto [op, offset] : llvm::zip_equal(group.fetches, group.offsets)) {
        FetchTileOp fetch = op;
        auto indices = llvm::map_to_vector(fetch.getIndices(), [&](Value old) {
          return recompute(code, old, loop, given);
        });
        startCopies(code, launch, fetch, indices,
                    code.offsetBy(ring, slot + offset));
      }
    });
    NVVM::CpAsyncCommitGroupOp::create(code);
  };

  for (int64_t stage : llvm::seq(stages - 1))
    start(loop.getLowerBound(), stage, code.int32(stage * group.bytes));
  Counter current(code), previous(code);
  previous.set(code, code.int32((stages - 1) * group.bytes));

  code.setInsertionPointToStart(loop.getBody());
  Word slot = current.get(code), next = slot + group.bytes;
  awaitCopies(code, group, stages - 2);
  start(loop.getInductionVar(), stages - 1, previous.get(code));
  previous.set(code, slot);
  current.set(code,
              next.equals(stages * group.bytes).choose(code.int32(0), next));
  replaceFetches(rewriter, code, group, code.offsetBy(ring, slot));

  // The loop's next run starts by overwriting the buffers.
  if (loop->getParentOp() != launch) {
    code.setInsertionPointAfter(loop);
    gpu::BarrierOp::create(code);
  }
}

void rota::pipelineCopies(RewriterBase &rewriter, gpu::LaunchOp launch,
                          int64_t stages) {
  for (const FetchGroup &group : findFetchGroups(launch)) {
    if (group.innermostLoop && stages > 1)
      pipelineLoop(rewriter, launch, group, stages);
    else
      fetchAtOnce(rewriter, launch, group);
  }
}
