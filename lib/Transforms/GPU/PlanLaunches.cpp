//===- PlanLaunches.cpp - Which launches, how large -----------------------===//

#include "rota/Transforms/GPU/LaunchLoops.h"

#include "HostRuns.h"
#include "Spread.h"
#include "TeamBuffers.h"
#include "TeamCode.h"
#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

/// For loops whose size is unknown. Eight such blocks fill a multiprocessor.
static constexpr int64_t kUsualBlockThreads = 256;

namespace {
/// What the loops of one launch ask for.
struct Needs {
  int64_t threads = 1, blocks = 1;
  /// The widest kind of team inside a block.
  Worker team = Worker::Thread;
};

class Planner {
public:
  Planner(const Target &target, std::optional<int64_t> blockThreads)
      : target(target), requested(blockThreads) {}

  llvm::Error visit(Operation *op);

  SmallVector<LaunchPlan> plans;

private:
  llvm::Error visit(Block &block);
  llvm::Error addPlan(Run run, Worker worker);
  Needs measure(Run run, Worker worker) const;
  llvm::Expected<int64_t> chooseBlockThreads(Operation *root,
                                             const Needs &needs) const;

  const Target &target;
  std::optional<int64_t> requested;
};
} // namespace

static auto getOps(Run run) {
  return llvm::make_range(run.first->getIterator(), ++run.last->getIterator());
}

Needs Planner::measure(Run run, Worker worker) const {
  Needs needs;
  if (worker == Worker::GridThread) {
    needs.threads =
        std::clamp<int64_t>(getMaxTripCount(cast<scf::ForallOp>(run.first))
                                .value_or(kUsualBlockThreads),
                            1, kUsualBlockThreads);
    return needs;
  }

  bool hasSpreadOps = false, hasLoops = false;
  for (Operation &op : getOps(run))
    op.walk<WalkOrder::PreOrder>([&](Operation *nested) {
      hasSpreadOps |= canSpread(nested);
      std::optional<Worker> inner = getWorker(nested);
      if (!inner || *inner == Worker::Cluster)
        return WalkResult::advance();
      std::optional<int64_t> count =
          getMaxTripCount(cast<scf::ForallOp>(nested));
      if (*inner == Worker::Block) {
        needs.blocks =
            std::max(needs.blocks, count.value_or(target.maxClusterSize));
        return WalkResult::advance();
      }
      hasLoops = true;
      needs.team = std::min(needs.team, *inner);
      needs.threads =
          std::max(needs.threads, count ? std::min(*count, target.maxThreads) *
                                              getThreadCount(*inner)
                                        : kUsualBlockThreads);
      return WalkResult::skip();
    });
  if (!hasLoops && hasSpreadOps)
    needs.threads = kUsualBlockThreads;
  return needs;
}

static std::optional<int64_t> getConstantThreads(gpu::LaunchOp launch) {
  auto [x, y, z] = launch.getBlockSizeOperandValues();
  auto sizes = getConstantIntValues(getAsOpFoldResult(ValueRange{x, y, z}));
  return sizes ? std::optional(llvm::product_of(*sizes)) : std::nullopt;
}

llvm::Expected<int64_t> Planner::chooseBlockThreads(Operation *root,
                                                    const Needs &needs) const {
  std::optional<int64_t> threads = requested;
  if (auto launch = dyn_cast<gpu::LaunchOp>(root)) {
    threads = getConstantThreads(launch);
    if (!threads)
      return refuse(root->getLoc(), "the launch holds mapped loops, so its "
                                    "block size must be constant");
  } else if (Attribute stated = root->getAttr(RotaDialect::kBlockSizeAttrName);
             stated && !threads) {
    threads = getConstantIntValue(stated).value_or(0);
  }

  int64_t multiple = getThreadCount(needs.team);
  if (!threads)
    return llvm::alignTo(std::min(needs.threads, target.maxThreads), multiple);
  if (*threads < 1 || *threads > target.maxThreads)
    return refuse(root->getLoc(),
                  "a block cannot have " + Twine(*threads) + " threads",
                  "the limit is " + Twine(target.maxThreads));
  if (*threads % multiple != 0)
    return refuse(root->getLoc(),
                  "a block of " + Twine(*threads) +
                      " threads is no whole number of " + getName(needs.team),
                  "use a multiple of " + Twine(multiple));
  return *threads;
}

static llvm::Error checkRun(Run run, Worker worker) {
  if (isGridLoop(run.first) || isa<gpu::LaunchOp>(run.first))
    return checkTeamCode(run.first->getRegion(0).front().without_terminator(),
                         worker);
  SetVector<Operation *> onHost = findIndependentOps(run);
  for (Operation &op : getOps(run))
    if (!onHost.contains(&op))
      if (llvm::Error refusal = checkTeamCode(getOps({&op, &op}), worker))
        return refusal;
  return llvm::Error::success();
}

llvm::Error Planner::addPlan(Run run, Worker worker) {
  Operation *root = run.first;
  if (worker == Worker::Cluster && target.maxClusterSize == 0)
    return refuse(root->getLoc(), target.chips.front() + " has no clusters",
                  "they need sm_90 or later");
  if (llvm::Error refusal = checkRun(run, worker))
    return refusal;

  Needs needs = measure(run, worker);
  llvm::Expected<int64_t> threads = chooseBlockThreads(root, needs);
  if (!threads)
    return threads.takeError();
  plans.push_back({run.first, run.last, *threads,
                   worker == Worker::Cluster
                       ? std::min(needs.blocks, target.maxClusterSize)
                       : 0});
  return llvm::Error::success();
}

llvm::Error Planner::visit(Operation *op) {
  if (isGridLoop(op))
    return addPlan({op, op}, *getWorker(op));
  if (!holdsMappedLoop(op))
    return llvm::Error::success();
  if (isa<gpu::LaunchOp>(op))
    return addPlan({op, op}, Worker::Block);
  if (std::optional<Worker> worker = getWorker(op))
    if (llvm::Error refusal = checkTeamCode(op->getRegion(0).front(), *worker))
      return refusal;
  if (getWorker(op))
    return refuse(op->getLoc(),
                  "the loop holds an op that only the host can run",
                  "inline calls, and read globals outside the loop");
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (llvm::Error refusal = visit(block))
        return refusal;
  return llvm::Error::success();
}

/// Whether `op` allocates, outside its mapped loops, a buffer that no block's
/// shared memory could hold.
static bool needsGlobalBuffer(Operation *op, int64_t sharedBytes) {
  WalkResult result = op->walk<WalkOrder::PreOrder>([&](Operation *nested) {
    if (getWorker(nested) || isa<gpu::LaunchOp>(nested))
      return WalkResult::skip();
    auto allocation = dyn_cast<memref::AllocOp>(nested);
    if (!allocation || isInSharedMemory(allocation.getType()))
      return WalkResult::advance();
    std::optional<int64_t> bytes = getMaxBytes(allocation);
    return bytes && *bytes <= sharedBytes ? WalkResult::advance()
                                          : WalkResult::interrupt();
  });
  return result.wasInterrupted();
}

llvm::Error Planner::visit(Block &block) {
  auto fits = [&](Operation *op) {
    return !needsGlobalBuffer(op, target.sharedBytes);
  };
  auto isWanted = [&](Operation *op) {
    return holdsMappedLoop(op) && fits(op);
  };
  SmallVector<Run> runs;
  if (!block.getParentOp()->hasTrait<OpTrait::SymbolTable>())
    runs = findRuns(block, isWanted, fits);
  ArrayRef<Run> next = runs;
  for (Operation *op = &block.front(); op; op = op->getNextNode()) {
    bool startsRun = !next.empty() && next.front().first == op;
    if (llvm::Error refusal =
            startsRun ? addPlan(next.front(), Worker::Block) : visit(op))
      return refusal;
    if (startsRun)
      op = next.consume_front().last;
  }
  return llvm::Error::success();
}

static llvm::Error checkLoop(scf::ForallOp loop) {
  if (!loop.getMapping() || isPeerLoop(loop))
    return llvm::Error::success();
  if (loop->getNumResults() != 0)
    return refuse(loop.getLoc(), "the loop works on tensors",
                  "apply transform.rota.bufferize first");
  if (loop->getParentOfType<gpu::GPUModuleOp>())
    return refuse(loop.getLoc(), "the loop's kernel is already outlined");
  return checkMapping(loop);
}

llvm::Expected<SmallVector<LaunchPlan>>
rota::planLaunches(Operation *scope, const Target &target,
                   std::optional<int64_t> blockThreads) {
  if (!target.isGpu())
    return refuse(scope->getLoc(), "the target is a CPU",
                  "choose a GPU, as with -t sm_80");
  if (getWorker(scope) && !isGridLoop(scope))
    return refuse(scope->getLoc(), "the loop is only a part of a block's work",
                  "give the loop over blocks, or the function");
  for (Operation *op = scope->getParentOp(); op; op = op->getParentOp())
    if (getWorker(op) || isa<gpu::LaunchOp>(op))
      return refuse(op->getLoc(),
                    "a mapped loop or a launch lies around the op",
                    "give that instead");
  SmallVector<scf::ForallOp> loops;
  scope->walk([&](scf::ForallOp loop) { loops.push_back(loop); });
  for (scf::ForallOp loop : loops)
    if (llvm::Error refusal = checkLoop(loop))
      return refusal;

  Planner planner(target, blockThreads);
  if (llvm::Error refusal = planner.visit(scope))
    return refusal;
  return std::move(planner.plans);
}
