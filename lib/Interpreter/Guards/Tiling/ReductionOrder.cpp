//===- ReductionOrder.cpp - Reductions that need their order --------------===//
//
// Only an op with two reduction loops can have its order changed. If its body
// is more than one commutative op, a small copy of the reduction runs in both
// orders.
//
//===----------------------------------------------------------------------===//

#include "ReductionOrder.h"

#include "BodyEvaluator.h"
#include "Reductions.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace rota;
using linalg::LinalgOp;

static constexpr int64_t kMostTerms = 4096;

SmallVector<NestLevel> rota::getTiledNest(const Tiling &tiling,
                                          ArrayRef<int64_t> interchange) {
  auto loops = llvm::seq<int64_t>(tiling.sizes.size());
  SmallVector<NestLevel> nest;
  for (int64_t position : loops) {
    int64_t loop =
        position < std::ssize(interchange) ? interchange[position] : position;
    nest.push_back({loop, tiling.sizes[loop]});
  }
  for (int64_t loop : loops)
    nest.push_back({loop, 1});
  return nest;
}

static bool combinesInAnyOrder(LinalgOp op) {
  return llvm::all_of(llvm::seq(op.getNumDpsInits()), [&](int64_t number) {
    SmallVector<Operation *> combiners;
    return matchReduction(op.getRegionOutputArgs(), number, combiners) &&
           combiners.size() == 1 && arith::getNeutralElement(combiners.front());
  });
}

/// The iterations that compute the first element of the results, in their
/// order. A long loop keeps two or three of its largest steps.
static SmallVector<Point> listIterations(LinalgOp op, ArrayRef<int64_t> extents,
                                         ArrayRef<NestLevel> nest) {
  Point shortened(extents.size(), 1);
  int64_t count = 1;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    if (!llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
          return accumulatesAlong(init, loop);
        }))
      continue;
    int64_t step = 1;
    for (NestLevel level : nest)
      if (std::cmp_equal(level.loop, loop) && level.step < extent)
        step = std::max(step, level.step);
    if (step > kMostTerms)
      return {};
    shortened[loop] = std::min(extent, 2 * step + extent % (2 * step));
    count *= shortened[loop];
    if (count > kMostTerms)
      return {};
  }
  return listPoints(shortened);
}

static BodyEvaluator::Elements reduce(BodyEvaluator &evaluator,
                                      ArrayRef<Point> iterations) {
  BodyEvaluator::Elements results = evaluator.readInits(iterations.front());
  for (const Point &point : iterations)
    results = evaluator.run(point, results, point);
  return results;
}

llvm::Error rota::checkReductionOrder(Operation *op, ArrayRef<int64_t> extents,
                                      ArrayRef<NestLevel> nest) {
  auto reduction = dyn_cast<LinalgOp>(op);
  if (!reduction || reduction.getNumReductionLoops() < 2 ||
      combinesInAnyOrder(reduction))
    return llvm::Error::success();

  SmallVector<Point> before = listIterations(reduction, extents, nest);
  SmallVector<Point> after = before;
  llvm::sort(after, [&](const Point &a, const Point &b) {
    for (auto [loop, step] : nest)
      if (a[loop] / step != b[loop] / step)
        return a[loop] < b[loop];
    return false;
  });
  auto changesResult = [&](BodyEvaluator &evaluator) {
    BodyEvaluator::Elements expected = reduce(evaluator, before);
    return evaluator.differ(expected, reduce(evaluator, after),
                            std::ssize(before));
  };
  if (before == after || !BodyEvaluator::findsWitness(reduction, changesResult))
    return llvm::Error::success();
  return refuse(op->getLoc(),
                "the reduction would take its elements in another order, and "
                "its body is not associative and commutative",
                "keep the reduction loops in their order, and cut an inner one "
                "only where the outer ones have tiles of 1");
}
