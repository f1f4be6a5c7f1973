//===- Tiling.cpp - How a step cuts an op's loops -------------------------===//

#include "Tiling.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <random>

using namespace rota;

Point rota::getExtents(Operation *op, Scenario &scenario) {
  Point extents(countLoops(op), 1);
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    std::optional<int64_t> known;
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      known = scenario.getLoopSize(structured, loop);
    else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      known = scenario.getSize(softmax.getInput(), loop);
    extent = std::max<int64_t>(known.value_or(1), 1);
  }
  return extents;
}

static Tiling getTiling(Operation *op, const Sizes &sizes, SizeKind kind,
                        Scenario &scenario) {
  Point extents = getExtents(op, scenario);
  Tiling tiling{op, scenario, extents, extents};
  for (auto [asked, extent, size] :
       llvm::zip(sizes, tiling.extents, tiling.sizes)) {
    if (!makesLoop(asked))
      continue;
    int64_t known = asked ? scenario.evaluateIndex(asked).value_or(0) : 0;
    if (known < 1)
      extent = size = 1;
    else if (kind == SizeKind::ThreadCount)
      size = llvm::divideCeilSigned(extent, known);
    else
      size = std::min(known, extent);
  }
  return tiling;
}

llvm::Error
rota::checkTilings(Operation *op, const Sizes &sizes, SizeKind kind,
                   function_ref<llvm::Error(const Tiling &)> check) {
  SmallVector<std::pair<Point, Point>, 2> seen;
  return checkVisits(op, {.size = SampleInputs::kLargePrime},
                     [&](Scenario &scenario) -> llvm::Error {
                       Tiling tiling = getTiling(op, sizes, kind, scenario);
                       std::pair shape(tiling.extents, tiling.sizes);
                       if (llvm::is_contained(seen, shape))
                         return llvm::Error::success();
                       seen.push_back(shape);
                       return check(tiling);
                     });
}

SmallVector<SampleTile> Tiling::sampleTiles() const {
  Point counts;
  for (auto [extent, size] : llvm::zip_equal(extents, sizes))
    counts.push_back(llvm::divideCeilSigned(extent, size));

  SmallVector<SampleTile> tiles;
  for (const Point &numbers : samplePoints(counts)) {
    SampleTile &tile = tiles.emplace_back();
    for (auto [number, extent, size] :
         llvm::zip_equal(numbers, extents, sizes)) {
      tile.offsets.push_back(number * size);
      tile.sizes.push_back(std::min(size, extent - number * size));
    }
  }
  return tiles;
}

bool rota::isFusedInTiles(OpResult result) {
  Operation *op = result.getOwner();
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return structured.getIndexingMapMatchingResult(result)
        .isProjectedPermutation();
  // A pack is tiled only along whole inner tiles.
  return isa<TilingInterface>(op) &&
         !isa<linalg::SoftmaxOp, linalg::PackOp>(op);
}

SmallVector<Point> rota::listPoints(ArrayRef<int64_t> extents) {
  Point strides = computeSuffixProduct(extents);
  return llvm::map_to_vector(
      llvm::seq(computeProduct(extents)),
      [&](int64_t number) { return delinearize(number, strides); });
}

SmallVector<Point> rota::samplePoints(ArrayRef<int64_t> extents) {
  constexpr int kPointsPerScale = 12;
  SmallVector<Point> points;
  auto add = [&](Point point) {
    if (!llvm::is_contained(points, point))
      points.push_back(std::move(point));
  };
  add(Point(extents.size(), 0));

  std::minstd_rand random;
  int64_t largest = extents.empty() ? 0 : *llvm::max_element(extents);
  for (int64_t scale = 2;
       scale / 4 < std::min(largest, SampleInputs::kLargePrime); scale *= 2)
    for (int i = 0; i < kPointsPerScale; ++i)
      add(llvm::map_to_vector(extents, [&](int64_t extent) {
        return static_cast<int64_t>(random()) % std::min(extent, scale);
      }));
  add(llvm::map_to_vector(extents, [](int64_t extent) { return extent - 1; }));
  return points;
}
