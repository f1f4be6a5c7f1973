//===- LoopFormGuards.cpp - Guards of coalescing and peeling --------------===//

#include "../GuardSet.h"
#include "../Witness/Scenario.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/TransformOps/SCFTransformOps.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;
using transform::TransformState;

//===----------------------------------------------------------------------===//
// Coalescing
//===----------------------------------------------------------------------===//

/// The innermost loops under `root` that stock makes one of, from the outside.
static SmallVector<scf::ForOp> findBand(scf::ForOp root) {
  SmallVector<scf::ForOp> nest;
  getPerfectlyNestedLoops(nest, root);
  SmallVector<scf::ForOp> band = {nest.pop_back_val()};
  for (scf::ForOp outer : llvm::reverse(nest)) {
    bool isRectangular = llvm::all_of(band, [&](scf::ForOp loop) {
      return outer.isDefinedOutsideOfLoop(loop.getLowerBound()) &&
             outer.isDefinedOutsideOfLoop(loop.getUpperBound()) &&
             outer.isDefinedOutsideOfLoop(loop.getStep());
    });
    if (!isRectangular ||
        !llvm::equal(outer.getRegionIterArgs(), band.front().getInitArgs()) ||
        !llvm::equal(outer.getYieldedValues(), band.front().getResults()))
      break;
    band.insert(band.begin(), outer);
  }
  return band;
}

/// An op in `inner` that reads what `outer` carries, while `inner` changes it.
static Operation *findReaderOfOuterValue(scf::ForOp outer, scf::ForOp inner) {
  for (auto [old, current, next] :
       llvm::zip_equal(outer.getRegionIterArgs(), inner.getRegionIterArgs(),
                       inner.getYieldedValues())) {
    // Of a tensor, each iteration may well read only what the others leave.
    if (isa<ShapedType>(old.getType()) && !isa<VectorType>(old.getType()))
      continue;
    for (Operation *user : old.getUsers())
      if (next != current && next != old && inner->isProperAncestor(user) &&
          !isOpTriviallyDead(user))
        return user;
  }
  return nullptr;
}

static llvm::Error checkCoalescing(transform::LoopCoalesceOp step,
                                   TransformState &state) {
  for (Operation *target : state.getPayloadOps(step.getTarget())) {
    auto root = dyn_cast<scf::ForOp>(target);
    if (!root)
      continue;
    SmallVector<scf::ForOp> band = findBand(root);
    bool repeats = false;
    for (size_t depth = band.size() - 1; depth != 0; --depth) {
      std::optional<Iterations> range =
          Scenario({SampleInputs::kLargePrime}).getIterations(band[depth]);
      repeats |= range && range->count > 1;
      Operation *reader = findReaderOfOuterValue(band[depth - 1], band[depth]);
      if (reader && repeats)
        return refuse(
            reader->getLoc(),
            "the inner loop reads a value that the outer loop carries, "
            "and would find its own latest value there instead",
            "coalescing needs the inner loop to use only the values "
            "that it carries itself");
    }
  }
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Peeling
//===----------------------------------------------------------------------===//

static bool hasWork(Block &body, Scenario &scenario);

/// Whether `op`, which writes memory or yields a carried value, surely changes
/// something. A tile that shrinks with the loop's bounds may be empty.
static bool isWork(Operation *op, Scenario &scenario) {
  if (auto inner = dyn_cast<scf::ForOp>(op)) {
    std::optional<Iterations> range = scenario.getIterations(inner);
    if (!range || range->count == 0)
      return false;
    scenario.bindIndex(inner.getInductionVar(), range->first);
    return hasWork(*inner.getBody(), scenario);
  }
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return llvm::all_of(llvm::seq(structured.getNumLoops()),
                        [&](unsigned loop) {
                          return scenario.getLoopSize(structured, loop) > 0;
                        });
  if (auto slice = dyn_cast<tensor::InsertSliceOp>(op)) {
    std::optional<SmallVector<int64_t>> sizes =
        scenario.evaluateIndices(slice.getMixedSizes());
    return sizes && llvm::all_of(*sizes, [](int64_t size) { return size > 0; });
  }
  if (auto write = dyn_cast<vector::TransferWriteOp>(op))
    return !write.getMask() && !write.hasOutOfBoundsDim();
  return isa<memref::StoreOp, vector::StoreOp, tensor::InsertOp>(op) ||
         (op->hasTrait<OpTrait::Elementwise>() && !isa<arith::SelectOp>(op) &&
          !isa<ShapedType>(op->getResult(0).getType()));
}

static bool hasWork(Block &body, Scenario &scenario) {
  return llvm::any_of(body.without_terminator(), [&](Operation &op) {
    bool shows = op.getNumResults() == 0 ||
                 llvm::is_contained(op.getUsers(), body.getTerminator());
    return shows && isWork(&op, scenario);
  });
}

static llvm::Error checkIterates(scf::ForOp loop, Scenario &scenario) {
  std::optional<Iterations> range = scenario.getIterations(loop);
  if (!range || range->count != 0)
    return llvm::Error::success();
  scenario.bindIndex(loop.getInductionVar(), range->first);
  if (!hasWork(*loop.getBody(), scenario))
    return llvm::Error::success();
  return refuse(loop.getLoc(),
                "the loop may have no iteration, but the peeled one would "
                "always run",
                "peel the last iteration instead, or put the loop under an "
                "scf.if that tests its bounds");
}

static llvm::Error checkPeeling(transform::LoopPeelOp step,
                                TransformState &state) {
  if (!step.getPeelFront())
    return llvm::Error::success();
  for (Operation *target : state.getPayloadOps(step.getTarget())) {
    auto loop = cast<scf::ForOp>(target);
    for (auto [size, element] : {std::pair(0, 0.0), {1, 1000.0}, {1, -1000.0}})
      if (llvm::Error refusal =
              checkVisits(loop, {size, std::array{element, element}},
                          [&](Scenario &scenario) {
                            return checkIterates(loop, scenario);
                          }))
        return refusal;
  }
  return llvm::Error::success();
}

void rota::addLoopFormGuards(GuardSet &guards) {
  guards.add("coalesce the loops", checkCoalescing);
  guards.add("peel the first iteration", checkPeeling);
}
