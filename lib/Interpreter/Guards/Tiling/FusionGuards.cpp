//===- FusionGuards.cpp - Guards of fusion into a loop --------------------===//
//
// `fuse_into_containing_op` computes each slice that the loop takes of a
// producer in the slice's place, and ignores the slice's strides. In two cases
// the loop's tiles then stand for the producer's whole result:
//
//   - the producer gives an `scf.forall` its first value;
//   - it is a `linalg.generic` that an op after the loop uses too.
//
//===----------------------------------------------------------------------===//

#include "IndexMaps.h"
#include "Reductions.h"
#include "TilingGuards.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Dominance.h"

#include <set>

using namespace rota;
using linalg::LinalgOp;
using tensor::ExtractSliceOp;

/// Coverage is counted, iteration by iteration.
static constexpr int64_t kMostIterations = 4096;

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

/// What `slice` takes in the iterations of `loop` that `choose` picks from its
/// trip counts. Empty if one of them is unknown.
static SmallVector<SampleTile>
listSlices(OffsetSizeAndStrideOpInterface slice, Operation *container,
           Scenario scenario,
           function_ref<SmallVector<Point>(ArrayRef<int64_t>)> choose) {
  SmallVector<Value> variables;
  SmallVector<Iterations> ranges;
  if (auto loop = dyn_cast<LoopLikeOpInterface>(container))
    variables = loop.getLoopInductionVars().value_or(variables);
  for (unsigned dim : llvm::seq<unsigned>(variables.size())) {
    std::optional<Iterations> range =
        scenario.getIterations(cast<LoopLikeOpInterface>(container), dim);
    if (!range || range->count == 0)
      return {};
    ranges.push_back(*range);
  }

  SmallVector<SampleTile> slices;
  for (const Point &counters : choose(llvm::map_to_vector(
           ranges, [](Iterations range) { return range.count; }))) {
    for (auto [variable, range, counter] :
         llvm::zip_equal(variables, ranges, counters))
      scenario.bindIndex(variable, range[counter]);
    auto offsets = scenario.evaluateIndices(slice.getMixedOffsets());
    auto sizes = scenario.evaluateIndices(slice.getMixedSizes());
    if (!offsets || !sizes)
      return {};
    slices.push_back({*offsets, *sizes});
  }
  return slices;
}

/// Whether neighbours along `dim` of `result` may differ.
static bool variesAlong(OpResult result, unsigned dim) {
  auto op = dyn_cast<LinalgOp>(result.getOwner());
  return !op ||
         readsAlong(
             op, op.getIndexingMapMatchingResult(result).getDimPosition(dim));
}

static llvm::Error checkSlice(OpResult result, ExtractSliceOp slice,
                              Operation *container, ProducerFilter isFused) {
  auto check = [&](Scenario &scenario) {
    for (auto [dim, size, stride] :
         llvm::enumerate(slice.getMixedSizes(), slice.getMixedStrides()))
      if (scenario.evaluateIndex(stride).value_or(1) != 1 &&
          scenario.evaluateIndex(size) > 1 && variesAlong(result, dim))
        return refuse(slice.getLoc(),
                      "the slice has a stride along dimension " + Twine(dim) +
                          ", and the fused op would compute neighbouring "
                          "elements instead",
                      "fuse through a slice whose strides are 1, or use "
                      "transform.rota.fuse_producer");
    return checkIndexMaps(
        result, scenario,
        [&] { return listSlices(slice, container, scenario, samplePoints); },
        isFused);
  };
  return checkVisits(slice, {.size = SampleInputs::kLargePrime}, check);
}

//===----------------------------------------------------------------------===//
// Tiles that stand for the whole
//===----------------------------------------------------------------------===//

namespace {
/// What is certain about the slices of all iterations together.
struct TileFaults {
  bool leaveGaps = false;
  bool repeat = false;
};
} // namespace

static SmallVector<Point> listAllPoints(ArrayRef<int64_t> counts) {
  int64_t total = 1;
  for (int64_t count : counts)
    total = std::min(total * count, kMostIterations + 1);
  return total > kMostIterations ? SmallVector<Point>() : listPoints(counts);
}

static TileFaults findFaults(OffsetSizeAndStrideOpInterface slice,
                             scf::ForallOp loop, ShapedType whole) {
  SmallVector<SampleTile> slices =
      listSlices(slice, loop, Scenario(), listAllPoints);
  if (slices.empty() || !whole.hasStaticShape())
    return {};
  TileFaults faults;
  std::set<std::pair<Point, Point>> distinct;
  int64_t volume = 0;
  for (const auto &[offsets, sizes] : slices) {
    if (llvm::any_of(sizes, [](int64_t size) { return size < 1; }))
      continue;
    if (distinct.emplace(offsets, sizes).second)
      volume += llvm::product_of(sizes);
    else
      faults.repeat = true;
  }
  faults.leaveGaps = volume < whole.getNumElements();
  return faults;
}

/// A slice or an element of a tensor may lie in the part that the tiles cover.
static bool readsWhole(OpOperand *use) {
  if (auto user = dyn_cast<LinalgOp>(use->getOwner()))
    return user.payloadUsesValueFromOperand(use) &&
           user.getMatchingIndexingMap(use).isProjectedPermutation();
  return use->getOwner()->hasTrait<OpTrait::ReturnLike>();
}

static llvm::Error checkLaterUses(OpResult result, ExtractSliceOp slice,
                                  Operation *container) {
  auto producer = dyn_cast<linalg::GenericOp>(result.getOwner());
  DominanceInfo dominance;
  auto later = llvm::filter_to_vector(
      llvm::make_pointer_range(result.getUses()), [&](OpOperand *use) {
        return !container->isAncestor(use->getOwner()) &&
               dominance.dominates(container, use->getOwner());
      });
  if (!producer || later.empty())
    return llvm::Error::success();

  auto refuseUse = [](OpOperand *use, const Twine &obstacle) {
    return refuse(use->getOwner()->getLoc(),
                  "a later op uses the producer too, and would get its value "
                  "from the loop, " +
                      obstacle,
                  "fuse into an scf.forall that takes each element once, or "
                  "use transform.rota.fuse_producer, which keeps the producer");
  };
  auto loop = dyn_cast<scf::ForallOp>(container);
  if (!loop || loop.getTerminator().getYieldingOps().empty())
    return refuseUse(later.front(), "which is no scf.forall with results");
  if (slice->getParentOp() != loop)
    return refuseUse(later.front(), "which slices it only in a nested region");

  auto *reader = llvm::find_if(later, readsWhole);
  if (reader == later.end())
    return llvm::Error::success();
  TileFaults faults = findFaults(slice, loop, slice.getSourceType());
  if (faults.leaveGaps)
    return refuseUse(*reader, "which computes only a part of it");
  if (faults.repeat &&
      producer.payloadUsesValueFromOperand(
          producer.getDpsInitOperand(result.getResultNumber())))
    return refuseUse(*reader, "where several iterations update the same tile");
  return llvm::Error::success();
}

static llvm::Error checkFirstValue(OpOperand &init, ProducerFilter isFused) {
  auto loop = dyn_cast<scf::ForallOp>(init.getOwner());
  auto result = cast<OpResult>(init.get());
  if (!loop)
    return refuse(result.getLoc(),
                  "the producer gives a serial loop its first value; stock "
                  "cannot fuse that, and in a reduction it would run again in "
                  "each iteration",
                  "leave it in front of a reduction loop; "
                  "transform.structured.fuse tiles it along parallel loops");

  BlockArgument shared = loop.getTiedBlockArgument(&init);
  auto slice = llvm::find_if(shared.getUsers(), llvm::IsaPred<ExtractSliceOp>);
  if (slice == shared.user_end())
    return llvm::Error::success();
  if (llvm::Error refusal =
          checkSlice(result, cast<ExtractSliceOp>(*slice), loop, isFused))
    return refusal;

  SmallVector<Operation *> writes = loop.getCombiningOps(shared);
  auto write = dyn_cast_if_present<tensor::ParallelInsertSliceOp>(
      writes.size() == 1 ? writes.front() : nullptr);
  if (write &&
      llvm::any_of(
          llvm::make_pointer_range(loop.getTiedOpResult(&init).getUses()),
          readsWhole) &&
      findFaults(write, loop, write.getDestType()).leaveGaps)
    return refuse(write.getLoc(),
                  "the producer gives the loop its first value, and the "
                  "elements that no iteration writes would lose it",
                  "fuse it only into a loop that writes every element");
  return llvm::Error::success();
}

static llvm::Error checkResult(OpResult result, Operation *container,
                               ProducerFilter isFused) {
  bool isFirstSlice = true;
  for (OpOperand &use : result.getUses()) {
    if (use.getOwner() == container && isa<LoopLikeOpInterface>(container))
      if (llvm::Error refusal = checkFirstValue(use, isFused))
        return refusal;
    auto slice = dyn_cast<ExtractSliceOp>(use.getOwner());
    if (!slice || !container->isProperAncestor(slice))
      continue;
    if (llvm::Error refusal = checkSlice(result, slice, container, isFused))
      return refusal;
    if (std::exchange(isFirstSlice, false))
      if (llvm::Error refusal = checkLaterUses(result, slice, container))
        return refusal;
  }
  return llvm::Error::success();
}

static llvm::Error checkFusion(transform::FuseIntoContainingOp step,
                               transform::TransformState &state) {
  auto containers = state.getPayloadOps(step.getContainingOp());
  if (!llvm::hasSingleElement(containers))
    return llvm::Error::success();
  SetVector<Operation *> producers(llvm::from_range,
                                   state.getPayloadOps(step.getProducerOp()));
  auto isFused = [&](Operation *op) { return producers.contains(op); };
  for (Operation *producer : producers)
    for (OpResult result : producer->getOpResults())
      if (isFusedInTiles(result))
        if (llvm::Error refusal =
                checkResult(result, *containers.begin(), isFused))
          return refusal;
  return llvm::Error::success();
}

void rota::addFusionGuards(GuardSet &guards) {
  guards.add("fuse the producer", checkFusion);
}
