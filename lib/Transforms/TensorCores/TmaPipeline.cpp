//===- TmaPipeline.cpp - Producer and consumers ---------------------------===//
//
//   set up the rings; barrier
//   if in the added warpgroup
//     give up registers; one thread repeats the loops, and only fetches
//   else
//     take those registers; the launch's old body, on the rings' buffers
//

#include "TmaRing.h"
#include "rota/Transforms/GPU/Team.h"
#include "rota/Transforms/TensorCores/TileMoves.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace rota;

static constexpr int64_t kMaxRingStages = 16;

static int64_t getStages(const FetchGroup &group, const TmaRequest &request) {
  return group.innermostLoop ? request.stages : 1;
}

static int64_t countRingBytes(ArrayRef<FetchGroup> groups,
                              const TmaRequest &request) {
  int64_t bytes = 0;
  for (const FetchGroup &group : groups)
    bytes += TmaRing::getBytes(group, getStages(group, request));
  return bytes;
}

namespace {
/// The registers of each thread: at the launch, and once the roles have traded.
struct RegisterShares {
  RegisterShares(int64_t consumers, int64_t residentBlocks) {
    constexpr int64_t kInMultiprocessor = 65536, kMost = 248, kUnit = 8;
    int64_t threads = consumers + kWarpgroupLanes;
    atLaunch = std::min(kMost, kInMultiprocessor / (residentBlocks * threads) /
                                   kUnit * kUnit);
    producer = consumers > 2 * kWarpgroupLanes ? 24 : 40;
    consumer =
        std::min(kMost, (atLaunch * threads - producer * kWarpgroupLanes) /
                            consumers / kUnit * kUnit);
  }
  bool areTraded() const { return consumer > atLaunch; }

  int64_t atLaunch, producer, consumer;
};
} // namespace

/// ptxas wants room for each instruction even before the roles have traded.
static int64_t countLeastRegisters(gpu::LaunchOp launch) {
  constexpr int64_t kBesidesSums = 26;
  int64_t least = 64;
  launch.walk([&](NVVM::WgmmaMmaAsyncOp product) {
    auto sums = cast<LLVM::LLVMStructType>(product.getType());
    least = std::max<int64_t>(least, std::ssize(sums.getBody()) + kBesidesSums);
  });
  return least;
}

llvm::Error rota::checkTmaPipeline(gpu::LaunchOp launch,
                                   const TmaRequest &request,
                                   const Target &target) {
  Location loc = launch.getLoc();
  if (!target.hasWgmma)
    return refuse(loc, "the target is not sm_90a");
  if (request.stages < 1 || request.stages > kMaxRingStages)
    return refuse(loc, "there cannot be " + Twine(request.stages) + " stages",
                  "give 1 to " + Twine(kMaxRingStages));
  if (!holds(launch, llvm::IsaPred<FetchTileOp>))
    return refuse(loc, "the launch fetches no tile");
  if (llvm::Error refusal = checkTileMoves(launch))
    return refusal;
  int64_t consumers = countThreads(launch);
  if (consumers % kWarpgroupLanes != 0 ||
      consumers + kWarpgroupLanes > target.maxThreads)
    return refuse(loc, "a warpgroup cannot be added to a block of " +
                           Twine(consumers) + " threads");
  if (request.residentBlocks < 1 || request.residentBlocks > 4 ||
      RegisterShares(consumers, request.residentBlocks).atLaunch <
          countLeastRegisters(launch))
    return refuse(loc, "a multiprocessor has no registers for " +
                           Twine(request.residentBlocks) + " such blocks");
  if (!launch.getBlockSize().x.use_empty() ||
      holds(launch, llvm::IsaPred<gpu::BarrierOp, gpu::BlockDimOp,
                                  gpu::AllReduceOp, NVVM::Barrier0Op,
                                  NVVM::BarrierOp, NVVM::ClusterWaitOp>))
    return refuse(loc, "the launch counts on all of its block's threads");
  SmallVector<FetchGroup> groups = findFetchGroups(launch);
  for (const FetchGroup &group : groups)
    for (FetchTileOp fetch : group.fetches)
      if (std::ssize(fetch.getBox()) > TensorMapOp::kMaxRank ||
          getLayout(fetch).lines > TensorMapOp::kMaxBox)
        return refuse(fetch.getLoc(), "TMA moves up to 256 lines, of a buffer "
                                      "of up to 5 dimensions");
  return checkSharedMemory(launch, countRingBytes(groups, request), target);
}

/// Repeats the loops of `block` that lead to fetches, with only those in them.
static void buildProducer(ThreadCode &code, gpu::LaunchOp launch, Block &block,
                          ArrayRef<TmaRing> rings, IRMapping given) {
  auto translate = [&](Value value) {
    return recompute(code, value, launch, given);
  };
  for (Operation &op : block) {
    for (const TmaRing &ring : rings)
      if (ring.getGroup().fetches.front() == &op)
        ring.produce(code, translate);
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop || !holds(loop, llvm::IsaPred<FetchTileOp>))
      continue;
    auto bounds =
        llvm::map_to_vector(op.getOperands().take_front(3), translate);
    auto copy = scf::ForOp::create(code, bounds[0], bounds[1], bounds[2]);
    given.map(loop.getInductionVar(), copy.getInductionVar());
    OpBuilder::InsertionGuard guard(code);
    code.setInsertionPointToStart(copy.getBody());
    buildProducer(code, launch, *loop.getBody(), rings, given);
  }
}

static void awaitCluster(ThreadCode &code) {
  NVVM::ClusterArriveOp::create(code, /*aligned=*/UnitAttr());
  NVVM::ClusterWaitOp::create(code, /*aligned=*/UnitAttr());
}

void rota::pipelineWithTma(RewriterBase &rewriter, gpu::LaunchOp launch,
                           const TmaRequest &request) {
  Block &body = launch.getBody().front();
  auto work =
      llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  SmallVector<FetchGroup> groups = findFetchGroups(launch);
  Value memory =
      reserveSharedMemory(rewriter, launch, countRingBytes(groups, request));

  // The tiles come first, as they need the alignment.
  ThreadCode code(rewriter, body.getTerminator());
  int64_t tiles = 0, barriers = 0;
  for (const FetchGroup &group : groups)
    barriers += getStages(group, request) * group.bytes;
  SmallVector<TmaRing, 0> rings;
  for (const FetchGroup &group : groups) {
    int64_t stages = getStages(group, request);
    rings.emplace_back(code, launch, group, stages,
                       code.offsetBy(memory, code.int32(tiles)),
                       code.offsetBy(memory, code.int32(barriers)));
    tiles += stages * group.bytes;
    barriers += TmaRing::getBytes(group, stages) - stages * group.bytes;
  }
  bool multicasts = llvm::any_of(rings, std::mem_fn(&TmaRing::multicasts));
  if (multicasts)
    awaitCluster(code);
  else
    gpu::BarrierOp::create(code);

  int64_t consumers = countThreads(launch);
  Word thread = code(launch.getThreadIds().x).toInt32();
  auto roles = scf::IfOp::create(code,
                                 code.broadcast(thread / kWarpgroupLanes)
                                     .equals(consumers / kWarpgroupLanes),
                                 /*withElseRegion=*/true);
  // No block may end while another can still arrive at its mbarriers.
  if (multicasts)
    awaitCluster(code);

  RegisterShares registers(consumers, request.residentBlocks);
  auto enter = [&](Block *role, int64_t count,
                   NVVM::SetMaxRegisterAction action) {
    code.setInsertionPoint(role->getTerminator());
    if (registers.areTraded())
      NVVM::SetMaxRegisterOp::create(code, count, action);
  };
  enter(roles.elseBlock(), registers.consumer,
        NVVM::SetMaxRegisterAction::increase);
  for (Operation *op : work)
    rewriter.moveOpBefore(op, roles.elseYield());
  enter(roles.thenBlock(), registers.producer,
        NVVM::SetMaxRegisterAction::decrease);
  code.when(thread.equals(consumers), [&] {
    buildProducer(code, launch, *roles.elseBlock(), rings, IRMapping());
  });
  for (const TmaRing &ring : rings)
    ring.consume(rewriter);

  code.setInsertionPoint(launch);
  rewriter.modifyOpInPlace(launch, [&] {
    launch.getBlockSizeXMutable().assign(
        arith::ConstantIndexOp::create(code, consumers + kWarpgroupLanes));
    launch->setAttr(
        NVVM::NVVMDialect::getMaxnregAttrName(),
        code.getI32IntegerAttr(static_cast<int32_t>(registers.atLaunch)));
  });
}
