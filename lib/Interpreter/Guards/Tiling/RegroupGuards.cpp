//===- RegroupGuards.cpp - Guards of ops that rebuild loops ---------------===//
//
// Partial reductions, packing and interchange copy a body into an op with other
// loops. Of these, only interchange adjusts `linalg.index`.
//
//===----------------------------------------------------------------------===//

#include "IndexMaps.h"
#include "LostIndices.h"
#include "ReductionOrder.h"
#include "Reductions.h"
#include "TilingGuards.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using namespace mlir::transform;
using linalg::LinalgOp;

//===----------------------------------------------------------------------===//
// Partial reductions
//===----------------------------------------------------------------------===//

static llvm::Error checkPartialReduction(const SizeReader &reader,
                                         ArrayRef<int64_t> numbers,
                                         SizeKind kind, ArrayAttr reductionDims,
                                         bool isParallel) {
  Operation *target = reader.getTarget();
  llvm::Expected<Sizes> sizes = reader.read(numbers);
  if (!sizes)
    return sizes.takeError();
  if (llvm::Error refusal = checkMakesLoop(target, *sizes))
    return refusal;
  auto partialLoops = extractFromIntegerArrayAttr<int64_t>(reductionDims);
  for (int64_t loop : partialLoops)
    if (llvm::Error refusal = checkLoopExists(target, loop))
      return refusal;
  if (!isa<LinalgOp>(target))
    return llvm::Error::success();

  return checkTilings(target, *sizes, kind, [&](const Tiling &tiling) {
    // Without a list, each tiled reduction loop gets partial results.
    if (isParallel && !partialLoops.empty())
      if (llvm::Error refusal = checkParallelTiles(tiling, partialLoops))
        return refusal;
    if (llvm::Error refusal = checkIndexMaps(
            target, tiling.scenario, [&] { return tiling.sampleTiles(); }))
      return refusal;
    return checkIndices(target, tiling.extents, [&](Point &indices) {
      for (auto [index, size] : llvm::zip_equal(indices, tiling.sizes))
        index %= size;
    });
  });
}

static llvm::Error checkReductionFor(TileReductionUsingForOp step,
                                     const SizeReader &reader) {
  return checkPartialReduction(
      reader, extractFromIntegerArrayAttr<int64_t>(step.getTileSizes()),
      SizeKind::TileSize, step.getReductionDims(), /*isParallel=*/false);
}

static llvm::Error checkReductionForall(TileReductionUsingForallOp step,
                                        const SizeReader &reader) {
  // Where both are given, stock ignores the sizes.
  bool countsThreads = !step.getNumThreads().empty();
  return checkPartialReduction(
      reader, countsThreads ? step.getNumThreads() : step.getTileSizes(),
      countsThreads ? SizeKind::ThreadCount : SizeKind::TileSize,
      step.getReductionDims(), /*isParallel=*/true);
}

/// Stock reshapes each input, and takes every index in its map for a loop.
static llvm::Error checkIndicesAreLoops(LinalgOp op) {
  for (OpOperand &operand : op->getOpOperands())
    for (AffineExpr index : op.getMatchingIndexingMap(&operand).getResults())
      if (!isa<AffineDimExpr>(index))
        return refuse(op.getLoc(),
                      llvm::formatv("the step does not preserve the index "
                                    "`{0}` in the map of operand {1}",
                                    index, operand.getOperandNumber()),
                      "each index must be one loop; tile_reduction_using_for "
                      "takes sums of loops too");
  return llvm::Error::success();
}

static llvm::Error checkSplitReduction(SplitReductionOp step,
                                       const SizeReader &reader) {
  auto target = dyn_cast<LinalgOp>(reader.getTarget());
  if (!target || target.getNumReductionLoops() != 1)
    return llvm::Error::success();
  SmallVector<unsigned> reductions;
  target.getReductionDims(reductions);
  int64_t loop = reductions.front();
  int64_t extent = target.getStaticLoopRanges()[loop];
  auto factor = static_cast<int64_t>(step.getSplitFactor());
  if (factor < 2 || ShapedType::isDynamic(extent) || extent % factor != 0)
    return refuse(target.getLoc(),
                  "the split factor is " + Twine(factor) +
                      ", and the reduction's extent " +
                      (ShapedType::isDynamic(extent) ? "dynamic"
                                                     : std::to_string(extent)),
                  "the factor must be 2 or more, and divide a static extent");

  bool scales = step.getUseScalingAlgorithm();
  if (!scales)
    if (llvm::Error refusal = checkIndicesAreLoops(target))
      return refusal;
  // The new parallel loop pushes the later ones back.
  uint64_t place = step.getInsertSplitDimension();
  if (scales && std::cmp_not_equal(place, loop) && factor != extent)
    return refuse(target.getLoc(),
                  "the scaling algorithm would write the partial results along "
                  "one dimension, and combine them along another",
                  "set insert_split_dimension to " + Twine(loop));
  if (scales)
    place = loop;
  if (place > target.getNumLoops())
    return llvm::Error::success();
  int64_t innerSize =
      scales || step.getInnerParallel() ? factor : extent / factor;
  return checkTilings(target, {}, SizeKind::TileSize, [&](const Tiling &whole) {
    return checkIndices(target, whole.extents, [&](Point &indices) {
      int64_t parallel = indices[loop] / innerSize;
      indices[loop] %= innerSize;
      if (!scales && step.getInnerParallel())
        std::swap(parallel, indices[loop]);
      indices.insert(indices.begin() + place, parallel);
    });
  });
}

//===----------------------------------------------------------------------===//
// Packing and interchange
//===----------------------------------------------------------------------===//

/// The op's loops go over the packs, and new loops after them over a pack.
static llvm::Error checkPackedLoops(Operation *target, const Sizes &sizes) {
  return checkTilings(
      target, sizes, SizeKind::TileSize, [&](const Tiling &tiling) {
        Tiling packs = tiling;
        for (auto [asked, size] : llvm::zip(sizes, packs.sizes))
          if (!makesLoop(asked))
            size = 1;
        if (llvm::Error refusal =
                checkIndices(target, packs.extents, [&](Point &indices) {
                  for (auto [index, size] : llvm::zip(indices, packs.sizes))
                    index /= size;
                }))
          return refusal;
        return checkReductionOrder(target, packs.extents, getTiledNest(packs));
      });
}

static llvm::Error checkPack(transform::PackOp step, const SizeReader &reader) {
  llvm::Expected<Sizes> sizes = reader.read(step.getMixedPackedSizes());
  if (!sizes)
    return sizes.takeError();
  if (sizes->size() != countLoops(reader.getTarget()))
    return llvm::Error::success();
  return checkPackedLoops(reader.getTarget(), *sizes);
}

static llvm::Error checkPackGreedily(PackGreedilyOp step,
                                     const SizeReader &reader) {
  llvm::Expected<Sizes> asked = reader.read(step.getMixedMatmulPackedSizes());
  if (!asked)
    return asked.takeError();
  auto target = dyn_cast<LinalgOp>(reader.getTarget());
  if (!target || !target.hasIndexSemantics())
    return llvm::Error::success();
  FailureOr<linalg::ContractionDimensions> found =
      linalg::inferContractionDims(target);
  if (failed(found) || found->m.empty() || found->n.empty() || found->k.empty())
    return llvm::Error::success();

  Builder builder(step);
  Sizes sizes(target.getNumLoops(), builder.getIndexAttr(0));
  ArrayRef<int64_t> multiples = step.getMatmulPaddedSizesNextMultipleOf();
  unsigned loops[] = {found->m.back(), found->n.back(), found->k.back()};
  for (auto [number, loop] : llvm::enumerate(loops)) {
    // A loop that is padded to a multiple becomes one pack.
    bool isOnePack = !multiples.empty() && multiples[number] != 0;
    sizes[loop] =
        isOnePack ? builder.getIndexAttr(INT64_MAX) : (*asked)[number];
  }
  return checkPackedLoops(target, sizes);
}

static llvm::Error checkInterchange(InterchangeOp step,
                                    const SizeReader &reader) {
  Operation *target = reader.getTarget();
  ArrayRef<int64_t> order = step.getIteratorInterchange();
  if (order.size() != countLoops(target))
    return llvm::Error::success();
  auto nest = llvm::map_to_vector(
      order, [](int64_t loop) { return NestLevel{loop, 1}; });
  return checkTilings(target, {}, SizeKind::TileSize, [&](const Tiling &whole) {
    return checkReductionOrder(target, whole.extents, nest);
  });
}

void rota::addRegroupGuards(GuardSet &guards) {
  guards.add("tile the reduction",
             checkEachTarget<TileReductionUsingForOp, checkReductionFor>);
  guards.add("tile the reduction",
             checkEachTarget<TileReductionUsingForallOp, checkReductionForall>);
  guards.add("split the reduction",
             checkEachTarget<SplitReductionOp, checkSplitReduction>);
  guards.add("pack", checkEachTarget<transform::PackOp, checkPack>);
  guards.add("pack", checkEachTarget<PackGreedilyOp, checkPackGreedily>);
  guards.add("interchange the loops",
             checkEachTarget<InterchangeOp, checkInterchange>);
}
