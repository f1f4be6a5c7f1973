//===- TmaRing.cpp - Buffers between two roles ----------------------------===//
//
//   producer                             consumer
//     wait for empty[slot]                 wait for full[slot]
//     expect the bytes on full[slot]       read the tiles
//     start the copies                     arrive at empty[slot]
//
// Where all of a cluster's blocks fetch the same tile, each loads a share of
// its lines for all. A buffer is then empty only when every block has read it.
//

#include "TmaRing.h"

#include "TileCopies.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace rota;

static constexpr int64_t kBarrierBytes = 8;

static bool differsInCluster(Value value) {
  SetVector<Value> sources(&value, &value + 1);
  for (size_t next = 0; next < sources.size(); ++next) {
    Value source = sources[next];
    Operation *op = source.getDefiningOp();
    if (scf::ForOp loop = scf::getForInductionVarOwner(source))
      sources.insert_range(loop->getOperands().take_front(3));
    else if (op ? isa<gpu::ClusterBlockIdOp, gpu::BlockIdOp>(op)
                : isa<gpu::LaunchOp>(source.getParentBlock()->getParentOp()))
      return true;
    else if (op)
      sources.insert_range(op->getOperands());
  }
  return false;
}

static bool canMulticast(FetchTileOp fetch, int64_t blocks) {
  for (auto loop = dyn_cast<scf::ForOp>(fetch->getParentOp()); loop;
       loop = dyn_cast<scf::ForOp>(loop->getParentOp()))
    if (differsInCluster(loop.getInductionVar()))
      return false;
  // Each share must start where the swizzle does.
  return getLayout(fetch).lines % (8 * blocks) == 0 &&
         llvm::none_of(fetch.getIndices(), differsInCluster);
}

int64_t TmaRing::getBytes(const FetchGroup &group, int64_t stages) {
  return stages * (group.bytes + 2 * kBarrierBytes);
}

TmaRing::TmaRing(ThreadCode &code, gpu::LaunchOp launch,
                 const FetchGroup &group, int64_t stages, Value tiles,
                 Value barriers)
    : launch(launch), group(group), stages(stages), tiles(tiles),
      barriers(barriers), slot(code), phase(code) {
  bool isWgmma = llvm::all_of(
      group.fetches, [](FetchTileOp fetch) { return fetch.getForWgmma(); });
  teamThreads = isWgmma ? kWarpgroupLanes : kWarpLanes;
  if (launch.hasClusterSize() && isOneInteger(launch.getClusterSizeY()) &&
      isOneInteger(launch.getClusterSizeZ())) {
    int64_t blocks = getConstantIntValue(launch.getClusterSizeX()).value_or(1);
    for (FetchTileOp fetch : group.fetches)
      if (blocks > 1 && canMulticast(fetch, blocks))
        shared.insert(fetch);
    sharers = shared.empty() ? 1 : blocks;
  }

  int64_t readers = sharers * countThreads(launch) / teamThreads;
  code.when(code(launch.getThreadIds().x).equals(0), [&] {
    for (int64_t stage : llvm::seq(stages)) {
      NVVM::MBarrierInitOp::create(code, getFull(code, code.int32(stage)),
                                   code.int32(1), /*predicate=*/nullptr);
      NVVM::MBarrierInitOp::create(code, getEmpty(code, code.int32(stage)),
                                   code.int32(readers), /*predicate=*/nullptr);
    }
    NVVM::FenceMbarrierInitOp::create(code);
  });
}

Value TmaRing::getFull(ThreadCode &code, Word slot) const {
  return code.offsetBy(barriers, slot * kBarrierBytes);
}

Value TmaRing::getEmpty(ThreadCode &code, Word slot) const {
  return getFull(code, slot + stages);
}

void TmaRing::await(ThreadCode &code, Value barrier, Value parity) const {
  constexpr int64_t kLongSleep = 10'000'000;
  NVVM::MBarrierTryWaitParityOp::create(code, barrier, parity,
                                        code.int32(kLongSleep));
}

void TmaRing::advance(ThreadCode &code) const {
  Word next = slot.get(code) + 1, wraps = next.equals(stages);
  Word parity = phase.get(code);
  slot.set(code, wraps.choose(code.int32(0), next));
  phase.set(code, wraps.choose(parity ^ 1, parity));
}

/// A block's own addresses are valid in its cluster's window too.
static Value toClusterPointer(ThreadCode &code, Value pointer) {
  auto type = code.getPointerType(NVVM::NVVMMemorySpace::SharedCluster);
  return LLVM::IntToPtrOp::create(
      code, type,
      LLVM::PtrToIntOp::create(code, code.getI64Type(), pointer).getResult());
}

void TmaRing::startLoads(ThreadCode &code, FetchTileOp fetch,
                         ValueRange indices, Value tile, Value barrier) const {
  TileLayout layout = getLayout(fetch);
  unsigned lineDim = fetch.getLineDim();
  SmallVector<int64_t> box(fetch.getBox());
  box.back() /= layout.getPanels();
  auto corner = llvm::map_to_vector(
      indices, [&](Value index) -> Value { return code(index).toInt32(); });
  Value mask;
  if (shared.contains(fetch)) {
    box[lineDim] /= sharers;
    Word line =
        code(gpu::ClusterBlockIdOp::create(code, gpu::Dimension::x)).toInt32() *
        box[lineDim];
    corner[lineDim] = line + corner[lineDim];
    tile = code.offsetBy(tile, line * layout.span);
    mask = arith::ConstantIntOp::create(code, (1 << sharers) - 1, /*width=*/16);
  }
  Value map =
      TensorMapOp::create(code, code.getPointerType(), fetch.getSource(), box);
  for (int64_t panel : llvm::seq(layout.getPanels())) {
    auto coordinates = llvm::to_vector(llvm::reverse(corner));
    coordinates.front() = code(corner.back()) + panel * box.back();
    Value to = code.offsetBy(tile, code.int32(panel * layout.getPanelBytes()));
    NVVM::CpAsyncBulkTensorGlobalToSharedClusterOp::create(
        code, toClusterPointer(code, to), map, coordinates, barrier,
        /*im2colOffsets=*/ValueRange(), mask, /*l2CacheHint=*/nullptr,
        NVVM::TMALoadMode::TILE, /*isCTAOnly=*/false, /*group=*/nullptr,
        /*predicate=*/nullptr);
  }
}

void TmaRing::produce(ThreadCode &code,
                      function_ref<Value(Value)> translate) const {
  Word next = slot.get(code);
  // A new mbarrier counts as having ended the phase before its first.
  await(code, getEmpty(code, next), phase.get(code) ^ 1);
  int64_t bytes = 0;
  for (FetchTileOp fetch : group.fetches)
    bytes += getLayout(fetch).getBytes();
  Value full = getFull(code, next);
  NVVM::MBarrierArriveExpectTxOp::create(
      code, /*res=*/Type(), full, code.int32(bytes), NVVM::MemScopeKind::CTA,
      /*relaxed=*/false, /*predicate=*/nullptr);
  for (auto [op, offset] : llvm::zip_equal(group.fetches, group.offsets)) {
    FetchTileOp fetch = op;
    startLoads(code, fetch, llvm::map_to_vector(fetch.getIndices(), translate),
               code.offsetBy(tiles, next * group.bytes + offset), full);
  }
  advance(code);
}

void TmaRing::release(ThreadCode &code, Word slot) const {
  // A wait for wgmma has already brought the warpgroup together.
  if (teamThreads == kWarpLanes)
    NVVM::SyncWarpOp::create(code, code.int32(-1));
  Word member = code(launch.getThreadIds().x).toInt32() % teamThreads;
  code.when(member.isBelow(sharers), [&] {
    Value empty = getEmpty(code, slot);
    if (multicasts())
      empty = NVVM::MapaOp::create(
          code, code.getPointerType(NVVM::NVVMMemorySpace::SharedCluster),
          empty, member);
    NVVM::MBarrierArriveOp::create(code, /*res=*/Type(), empty,
                                   /*count=*/nullptr);
  });
}

/// The loop's wait for its wgmmas, if nothing but the next iteration's wgmmas
/// needs what it waits for.
static NVVM::WgmmaWaitGroupSyncOp findDeferrableWait(scf::ForOp loop) {
  auto waits = loop.getOps<NVVM::WgmmaWaitGroupSyncOp>();
  if (!llvm::hasSingleElement(waits) ||
      loop.getOps<NVVM::WgmmaMmaAsyncOp>().empty())
    return nullptr;
  SetVector<Operation *> users;
  for (Value carried : loop.getRegionIterArgs())
    getForwardSlice(carried, &users);
  for (Operation *product : loop.getOps<NVVM::WgmmaMmaAsyncOp>())
    if (!users.contains(product))
      return nullptr;
  bool onlyAccumulates = llvm::all_of(
      users,
      llvm::IsaPred<NVVM::WgmmaMmaAsyncOp, LLVM::InlineAsmOp,
                    LLVM::InsertValueOp, LLVM::ExtractValueOp, scf::YieldOp>);
  return onlyAccumulates ? *waits.begin() : nullptr;
}

void TmaRing::consume(RewriterBase &rewriter) const {
  FetchTileOp first = group.fetches.front();
  Operation *end = first->getBlock()->getTerminator();
  ThreadCode code(rewriter, first);
  Word current = slot.get(code);
  await(code, getFull(code, current), phase.get(code));
  replaceFetches(rewriter, code, group,
                 code.offsetBy(tiles, current * group.bytes));
  code.setInsertionPoint(end);

  scf::ForOp loop = group.innermostLoop;
  auto wait = loop && stages > 1 ? findDeferrableWait(loop) : nullptr;
  if (!wait) {
    release(code, current);
    return advance(code);
  }

  // The tensor cores never idle if each step waits only for the one before.
  auto releaseLast = [&] {
    Word next = slot.get(code);
    release(code, next.equals(0).choose(code.int32(stages), next) - 1);
  };
  rewriter.modifyOpInPlace(wait, [&] { wait.setGroup(1); });
  code.when(code(loop.getLowerBound()).isBelow(loop.getInductionVar()),
            releaseLast);
  advance(code);

  // ptxas serializes the wgmmas if another path joins before the last wait.
  code.setInsertionPoint(loop);
  auto branch = scf::IfOp::create(
      code, loop.getResultTypes(),
      code(loop.getLowerBound()).isBelow(loop.getUpperBound()),
      /*withElseRegion=*/true);
  rewriter.replaceAllOpUsesWith(loop, branch.getResults());
  code.setInsertionPointToStart(branch.elseBlock());
  scf::YieldOp::create(code, loop.getInitArgs());
  rewriter.moveOpBefore(loop, branch.thenBlock(), branch.thenBlock()->end());
  code.setInsertionPointAfter(loop);
  NVVM::WgmmaWaitGroupSyncOp::create(code, 0);
  SmallVector<Value> sums = code.pin(loop.getResults());
  releaseLast();
  scf::YieldOp::create(code, sums);
}
