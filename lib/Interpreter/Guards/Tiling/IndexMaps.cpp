//===- IndexMaps.cpp - Maps that tiling does not preserve -----------------===//
//
// A tile keeps the op's maps, and its loops start again at 0. For the index
// `f`, stock gives it the slice that starts at `f(offset) - f(0)` and ends at
// `f(size - 1)`. That is right for a sum of loops with positive factors. For
// any other index it depends on the sizes:
//
//   i floordiv 3, tiles of 6:   f(6 + 2) = 2 = f(6) + f(2)
//   i floordiv 3, tiles of 4:   f(4 + 2) = 2,  f(4) + f(2) = 1
//
//===----------------------------------------------------------------------===//

#include "IndexMaps.h"

#include "Reductions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace rota;
using linalg::LinalgOp;

static bool suitsAnyTile(AffineExpr index) {
  if (auto constant = dyn_cast<AffineConstantExpr>(index))
    return constant.getValue() >= 0;
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  return !binary ||
         (llvm::is_contained({AffineExprKind::Add, AffineExprKind::Mul},
                             binary.getKind()) &&
          suitsAnyTile(binary.getLHS()) && suitsAnyTile(binary.getRHS()));
}

static bool suitsAnyTile(LinalgOp op) {
  return llvm::all_of(op.getIndexingMapsArray(), [](AffineMap map) {
    return llvm::all_of(map.getResults(),
                        [](AffineExpr index) { return suitsAnyTile(index); });
  });
}

/// The slice that stock takes for `tile` of an operand with `map`.
static SampleTile getSlice(AffineMap map, const SampleTile &tile) {
  auto last =
      llvm::map_to_vector(tile.sizes, [](int64_t size) { return size - 1; });
  SampleTile slice;
  for (auto [origin, first, end] :
       llvm::zip_equal(map.compose(Point(last.size(), 0)),
                       map.compose(tile.offsets), map.compose(last))) {
    slice.offsets.push_back(first - origin);
    slice.sizes.push_back(end + 1);
  }
  return slice;
}

/// Some iterations of `tile` that have a say in the results of `op`.
static SmallVector<Point> sampleLastingPoints(LinalgOp op,
                                              ArrayRef<int64_t> extents,
                                              const SampleTile &tile) {
  SmallVector<Point> points;
  for (Point &point : samplePoints(tile.sizes)) {
    for (auto [index, offset] : llvm::zip_equal(point, tile.offsets))
      index += offset;
    point = getLastingPoint(op, extents, std::move(point));
    if (llvm::all_of(llvm::seq(point.size()), [&](size_t loop) {
          return point[loop] < tile.offsets[loop] + tile.sizes[loop];
        }))
      points.push_back(std::move(point));
  }
  return points;
}

static llvm::Error checkIndex(LinalgOp op, OpOperand &operand, unsigned dim,
                              ArrayRef<int64_t> extents,
                              const SampleTile &tile) {
  AffineMap map = op.getMatchingIndexingMap(&operand).getSubMap({dim});
  SampleTile slice = getSlice(map, tile);
  int64_t dimSize = op.getShape(&operand)[dim];
  // An access past the end of a slice may still find its element, so that is
  // left to the check.
  bool startsInSlice =
      map.compose(Point(tile.sizes.size(), 0)).front() < slice.sizes.front();
  for (const Point &point : sampleLastingPoints(op, extents, tile)) {
    Point inTile = point;
    for (auto [index, offset] : llvm::zip_equal(inTile, tile.offsets))
      index -= offset;
    int64_t wanted = map.compose(point).front();
    // The operand's size may rule out the sample's dynamic sizes.
    if (wanted < 0 || (ShapedType::isStatic(dimSize) && wanted >= dimSize))
      continue;

    int64_t found = slice.offsets.front() + map.compose(inTile).front();
    if (found == wanted && startsInSlice)
      continue;
    std::string fault =
        found == wanted
            ? "outside the tile's slice"
            : llvm::formatv("at {0} instead of {1}", found, wanted).str();
    return refuse(
        op.getLoc(),
        llvm::formatv("tiling does not preserve the index `{0}` in the map of "
                      "operand {1}: iteration [{2}] would access it {3}",
                      map.getResult(0), operand.getOperandNumber(),
                      llvm::interleaved(point), fault),
        "a floordiv or a mod needs tiles that are multiples of its divisor; "
        "any tiles suit a sum of loops with positive factors");
  }
  return llvm::Error::success();
}

static llvm::Error checkOperands(LinalgOp op, ArrayRef<int64_t> extents,
                                 ArrayRef<SampleTile> tiles) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!op.isDpsInit(&operand) && !op.payloadUsesValueFromOperand(&operand))
      continue;
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [dim, index] : llvm::enumerate(map.getResults()))
      if (!suitsAnyTile(index))
        for (const SampleTile &tile : tiles)
          if (llvm::Error refusal = checkIndex(op, operand, dim, extents, tile))
            return refusal;
  }
  return llvm::Error::success();
}

/// The iterations that compute `slices` of `result`. There are none where stock
/// cannot tile the producer.
static SmallVector<SampleTile> getProducerTiles(OpResult result,
                                                ArrayRef<SampleTile> slices,
                                                Scenario &scenario) {
  auto producer = cast<LinalgOp>(result.getOwner());
  AffineMap map = producer.getIndexingMapMatchingResult(result);
  if (!isFusedInTiles(result))
    return {};
  SampleTile whole{Point(producer.getNumLoops(), 0),
                   getExtents(producer, scenario)};
  SmallVector<SampleTile> tiles;
  for (const SampleTile &slice : slices) {
    if (llvm::any_of(slice.sizes, [](int64_t size) { return size < 1; }))
      continue;
    SampleTile &tile = tiles.emplace_back(whole);
    for (unsigned dim : llvm::seq(map.getNumResults())) {
      tile.offsets[map.getDimPosition(dim)] = slice.offsets[dim];
      tile.sizes[map.getDimPosition(dim)] = slice.sizes[dim];
    }
  }
  return tiles;
}

/// `root` and what is fused into it. Each op comes after one of its consumers.
static SetVector<Operation *> collectGroup(LinalgOp root,
                                           ProducerFilter isFused) {
  SetVector<Operation *> group;
  group.insert(root);
  for (size_t next = 0; isFused && next != group.size(); ++next)
    for (Value operand : group[next]->getOperands())
      if (auto producer = operand.getDefiningOp<LinalgOp>())
        if (isFused(producer))
          group.insert(producer);
  return group;
}

llvm::Error rota::checkIndexMaps(Operation *op, Scenario &scenario,
                                 TileSource getTiles, ProducerFilter isFused) {
  auto root = dyn_cast<LinalgOp>(op);
  if (!root)
    return llvm::Error::success();
  SetVector<Operation *> group = collectGroup(root, isFused);
  if (llvm::all_of(group, [](Operation *member) {
        return suitsAnyTile(cast<LinalgOp>(member));
      }))
    return llvm::Error::success();

  DenseMap<Operation *, SmallVector<SampleTile>> tilesOf = {{op, getTiles()}};
  for (auto member : llvm::map_range(group, llvm::CastTo<LinalgOp>)) {
    SmallVector<SampleTile> tiles = std::move(tilesOf[member]);
    if (llvm::Error refusal =
            checkOperands(member, getExtents(member, scenario), tiles))
      return refusal;
    for (OpOperand &operand : member->getOpOperands()) {
      auto result = dyn_cast<OpResult>(operand.get());
      if (!result || !group.contains(result.getOwner()) ||
          tilesOf.contains(result.getOwner()))
        continue;
      AffineMap map = member.getMatchingIndexingMap(&operand);
      auto slices = llvm::map_to_vector(
          tiles, [&](const SampleTile &tile) { return getSlice(map, tile); });
      tilesOf[result.getOwner()] = getProducerTiles(result, slices, scenario);
    }
  }
  return llvm::Error::success();
}

llvm::Error rota::checkIndexMaps(OpResult result, Scenario &scenario,
                                 TileSource getTiles, ProducerFilter isFused) {
  return checkIndexMaps(
      result.getOwner(), scenario,
      [&] { return getProducerTiles(result, getTiles(), scenario); }, isFused);
}
