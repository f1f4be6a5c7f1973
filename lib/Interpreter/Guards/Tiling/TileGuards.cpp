//===- TileGuards.cpp - Guards of the ops that cut loops ------------------===//

#include "IndexMaps.h"
#include "ReductionOrder.h"
#include "Reductions.h"
#include "TilingGuards.h"
#include "rota/TransformOps/TileOps.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace rota;
using namespace mlir::transform;

namespace {
/// What a step does with its tiles.
struct LoopNest {
  bool isParallel = false;
  bool fusesProducers = false;
  SmallVector<int64_t> interchange = {};
  SizeKind sizeKind = SizeKind::TileSize;
};
} // namespace

static llvm::Error checkTileInterchange(Operation *target,
                                        ArrayRef<int64_t> interchange) {
  // Stock ignores the entries beyond the op's loops.
  if (isPermutationVector(interchange.take_front(countLoops(target))))
    return llvm::Error::success();
  return refuse(target->getLoc(),
                llvm::formatv("the interchange [{0}] is no permutation of the "
                              "op's first loops",
                              llvm::interleaved(interchange)),
                "name each of them once; the op has " +
                    Twine(countLoops(target)) + " loops, numbered from 0");
}

static llvm::Error checkTiling(const Tiling &tiling, const LoopNest &nest) {
  if (llvm::Error refusal = checkSoftmaxTiles(tiling))
    return refusal;
  if (nest.isParallel)
    if (llvm::Error refusal = checkParallelTiles(tiling))
      return refusal;
  if (nest.fusesProducers)
    if (llvm::Error refusal = checkFusedInits(tiling))
      return refusal;
  if (llvm::Error refusal = checkIndexMaps(
          tiling.op, tiling.scenario, [&] { return tiling.sampleTiles(); },
          [&](Operation *) { return nest.fusesProducers; }))
    return refusal;
  return checkReductionOrder(tiling.op, tiling.extents,
                             getTiledNest(tiling, nest.interchange));
}

static llvm::Error checkNest(Operation *target, const Sizes &sizes,
                             const LoopNest &nest) {
  if (llvm::Error refusal = checkTileInterchange(target, nest.interchange))
    return refusal;
  return checkTilings(target, sizes, nest.sizeKind, [&](const Tiling &tiling) {
    return checkTiling(tiling, nest);
  });
}

static llvm::Error checkFor(TileUsingForOp step, const SizeReader &reader) {
  llvm::Expected<Sizes> sizes = reader.read(step.getMixedSizes());
  if (!sizes)
    return sizes.takeError();
  if (llvm::Error refusal = checkParamsAreTyped(step))
    return refusal;
  if (llvm::none_of(*sizes, makesLoop))
    return llvm::Error::success();
  for (auto [size, isScalable] : llvm::zip(*sizes, step.getScalableSizes()))
    if (isScalable)
      size = {};
  return checkNest(reader.getTarget(), *sizes,
                   {.interchange = llvm::to_vector(step.getInterchange())});
}

static llvm::Error checkForall(TileUsingForallOp step,
                               const SizeReader &reader) {
  Operation *target = reader.getTarget();
  bool countsThreads =
      step.getPackedNumThreads() || !step.getStaticNumThreads().empty();
  Value packed =
      countsThreads ? step.getPackedNumThreads() : step.getPackedTileSizes();
  llvm::Expected<Sizes> sizes =
      packed ? reader.readPacked(packed)
             : reader.read(countsThreads ? step.getMixedNumThreads()
                                         : step.getMixedTileSizes());
  if (!sizes)
    return sizes.takeError();

  if (llvm::Error refusal = checkMakesLoop(target, *sizes))
    return refusal;

  size_t numLoops = llvm::count_if(
      ArrayRef(*sizes).take_front(countLoops(target)), makesLoop);
  if (ArrayAttr mapping = step.getMappingAttr(); numLoops != 0 && mapping &&
                                                 !mapping.empty() &&
                                                 mapping.size() != numLoops)
    return refuse(target->getLoc(),
                  "the mapping has " + Twine(mapping.size()) + " entries for " +
                      Twine(numLoops) + " tiled loops",
                  "map each loop whose size is not 0");
  return checkNest(
      target, *sizes,
      {.isParallel = true,
       .sizeKind = countsThreads ? SizeKind::ThreadCount : SizeKind::TileSize});
}

static llvm::Error checkFuse(FuseOp step, const SizeReader &reader) {
  Operation *target = reader.getTarget();
  llvm::Expected<Sizes> sizes = reader.read(step.getMixedTileSizes());
  if (!sizes)
    return sizes.takeError();
  llvm::Expected<Sizes> order = reader.read(step.getMixedTileInterchange());
  if (!order)
    return order.takeError();
  if (llvm::Error refusal = checkParamsAreTyped(step))
    return refusal;
  if (!isa<TilingInterface>(target) ||
      llvm::is_contained(*order, OpFoldResult()))
    return llvm::Error::success();

  size_t numLoops = countLoops(target);
  if (step.getUseForall()) {
    if (llvm::Error refusal = checkMakesLoop(target, *sizes))
      return refusal;
  } else if (sizes->size() > numLoops &&
             llvm::any_of(llvm::drop_begin(*sizes, numLoops), makesLoop)) {
    return refuse(target->getLoc(),
                  "there are too many tile sizes: " + Twine(sizes->size()) +
                      " for an op with " + Twine(numLoops) + " loops",
                  "give at most one size for each loop");
  }
  std::optional<SmallVector<int64_t>> interchange =
      getConstantIntValues(*order);
  if (!interchange || llvm::none_of(*sizes, makesLoop))
    return llvm::Error::success();
  return checkNest(
      target, *sizes,
      {step.getUseForall(), /*fusesProducers=*/true, std::move(*interchange)});
}

static llvm::Error checkScalarize(ScalarizeOp, const SizeReader &reader) {
  auto target = dyn_cast<linalg::LinalgOp>(reader.getTarget());
  if (!target || !target.hasDynamicShape())
    return llvm::Error::success();
  Sizes sizes;
  for (int64_t extent : target.getStaticLoopRanges())
    sizes.push_back(
        Builder(target).getIndexAttr(ShapedType::isDynamic(extent)));
  return checkNest(target, sizes, {});
}

/// The parts of `whole` after it has lost `chunks` along `loop`, one by one.
static SmallVector<SampleTile> splitTile(SampleTile whole, size_t loop,
                                         ArrayRef<int64_t> chunks) {
  SmallVector<SampleTile> parts;
  for (int64_t chunk : chunks) {
    if (chunk >= whole.sizes[loop])
      break;
    parts.emplace_back(whole).sizes[loop] = chunk;
    whole.offsets[loop] += chunk;
    whole.sizes[loop] -= chunk;
  }
  parts.push_back(whole);
  return parts;
}

static llvm::Error checkSplit(SplitOp step, const SizeReader &reader) {
  Operation *target = reader.getTarget();
  Value dynamic = step.getDynamicChunkSizes();
  llvm::Expected<Sizes> chunks =
      dynamic && step.getMultiway()
          ? reader.readPacked(dynamic)
          : reader.read(Sizes{dynamic ? OpFoldResult(dynamic)
                                      : step.getStaticChunkSizesAttr()});
  if (!chunks)
    return chunks.takeError();
  int64_t loop = step.getDimensionAttr().getInt();
  if (llvm::Error refusal = checkLoopExists(target, loop))
    return refusal;
  if (!llvm::all_of(*chunks, makesLoop))
    return refuse(target->getLoc(), "a part would be empty, as its size is 0",
                  "split after 1 or more iterations");
  if (!isa<linalg::LinalgOp>(target) || chunks->empty() ||
      llvm::is_contained(*chunks, OpFoldResult()))
    return llvm::Error::success();

  Sizes sizes(loop, Builder(step).getIndexAttr(0));
  sizes.push_back(chunks->front());
  return checkTilings(
      target, sizes, SizeKind::TileSize, [&](const Tiling &tiling) {
        auto getParts = [&] {
          return splitTile({Point(tiling.extents.size(), 0), tiling.extents},
                           loop,
                           getConstantIntValues(*chunks).value_or(
                               Point{tiling.sizes[loop]}));
        };
        if (tiling.cuts(loop))
          if (llvm::Error refusal =
                  checkIndexMaps(target, tiling.scenario, getParts))
            return refusal;
        return checkReductionOrder(target, tiling.extents,
                                   getTiledNest(tiling));
      });
}

/// Rota's own op checks all else itself, but cannot run a body.
static llvm::Error checkRotaTile(TileOp step, const SizeReader &reader) {
  auto target = dyn_cast<linalg::LinalgOp>(reader.getTarget());
  if (!target || target.getNumReductionLoops() < 2)
    return llvm::Error::success();
  llvm::Expected<Sizes> sizes = reader.read(getMixedValues(
      step.getSizes(), step.getDynamicSizes(), step.getContext()));
  if (!sizes)
    return sizes.takeError();
  return checkTilings(target, *sizes, SizeKind::TileSize,
                      [&](const Tiling &tiling) {
                        return checkReductionOrder(target, tiling.extents,
                                                   getTiledNest(tiling));
                      });
}

void rota::addTileGuards(GuardSet &guards) {
  guards.add("tile", checkEachTarget<TileUsingForOp, checkFor>);
  guards.add("tile", checkEachTarget<TileOp, checkRotaTile>);
  guards.add("tile in parallel",
             checkEachTarget<TileUsingForallOp, checkForall>);
  guards.add("tile and fuse", checkEachTarget<FuseOp, checkFuse>);
  guards.add("scalarize", checkEachTarget<ScalarizeOp, checkScalarize>);
  guards.add("split", checkEachTarget<SplitOp, checkSplit>);
}
