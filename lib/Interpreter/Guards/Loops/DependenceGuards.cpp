//===- DependenceGuards.cpp - Guards of ops that reorder iterations -------===//
//
// Stock checks no dependence through memory. Each guard here states the order
// in which its op would run the accesses.
//
//===----------------------------------------------------------------------===//

#include "DependenceGuards.h"

#include "../GuardSet.h"
#include "Reordering.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/TransformOps/SCFTransformOps.h"

using namespace rota;
using transform::TransformState;
using Time = Reordering::Time;

//===----------------------------------------------------------------------===//
// Sibling fusion
//===----------------------------------------------------------------------===//

/// Stock refuses other pairs itself.
static bool areFusible(Operation *target, Operation *source) {
  if (!isa<scf::ForOp, scf::ForallOp>(target) || target == source ||
      target->getName() != source->getName() ||
      target->getBlock() != source->getBlock())
    return false;
  auto a = cast<LoopLikeOpInterface>(target),
       b = cast<LoopLikeOpInterface>(source);
  return a.getLoopLowerBounds() == b.getLoopLowerBounds() &&
         a.getLoopUpperBounds() == b.getLoopUpperBounds() &&
         a.getLoopSteps() == b.getLoopSteps();
}

static llvm::Error checkSiblingFusion(transform::LoopFuseSiblingOp step,
                                      TransformState &state) {
  auto targets = llvm::to_vector(state.getPayloadOps(step.getTarget()));
  auto sources = llvm::to_vector(state.getPayloadOps(step.getSource()));
  if (targets.size() != 1 || sources.size() != 1 ||
      !areFusible(targets.front(), sources.front()))
    return llvm::Error::success();
  Operation *target = targets.front(), *source = sources.front();
  bool movesDown = target->isBeforeInBlock(source);
  SmallVector<Operation *> ops = {movesDown ? target : source};
  while (ops.back() != (movesDown ? source : target))
    ops.push_back(ops.back()->getNextNode());

  // The fused loop stands where `source` did, and starts with `target`'s body.
  int64_t direction = 1;
  auto getTime = [&](const Access &access) -> Time {
    auto [op, iteration] = access.frames.front();
    if (op != target && op != source)
      return {movesDown ? -1 : 1};
    return {0, direction * iteration, op == source};
  };
  Reordering fusion = {
      .getTime = getTime,
      .cause = "since the loops depend on each other or on an op between them",
      .remedy =
          "fusion needs each iteration to depend only on the same or an "
          "earlier one of the loop that is named first, and on no op that "
          "this loop moves past"};
  if (isa<scf::ForallOp>(target))
    fusion.remedy = "parallel loops fuse only if each iteration depends on no "
                    "other than the same one of the loop that is named first";
  return checkTraces(ops, /*triesElements=*/false,
                     [&](const AccessTrace &trace, Scenario &) -> llvm::Error {
                       direction = 1;
                       llvm::Error refusal =
                           checkReordering(trace, ops.back(), fusion);
                       if (refusal || isa<scf::ForOp>(target))
                         return refusal;
                       // Parallel iterations may as well run backwards.
                       direction = -1;
                       return checkReordering(trace, ops.back(), fusion);
                     });
}

//===----------------------------------------------------------------------===//
// Unroll and jam
//===----------------------------------------------------------------------===//

/// Inner loops of the outer one's kind are shared by `factor` iterations. Each
/// run of other ops is repeated for one iteration after another.
static Time getJammedTime(const Access &access, int64_t factor, int64_t count) {
  auto [outer, iteration] = access.frames.front();
  if (iteration >= count - count % factor)
    return {iteration};
  Time time = {iteration - iteration % factor};
  for (auto [op, innerIteration] : llvm::drop_begin(access.frames)) {
    auto isShared = [&](Operation &other) {
      return other.getName() == outer->getName();
    };
    time.push_back(
        std::count_if(op->getBlock()->begin(), op->getIterator(), isShared));
    time.push_back(isShared(*op));
    if (!isShared(*op))
      break;
    time.push_back(innerIteration);
  }
  return time;
}

llvm::Error rota::checkJammedLoop(LoopLikeOpInterface loop, int64_t factor) {
  auto check = [&](const AccessTrace &trace,
                   Scenario &scenario) -> llvm::Error {
    std::optional<Iterations> range = scenario.getIterations(loop);
    if (!range || range->count == 0)
      return llvm::Error::success();
    auto getTime = [&](const Access &access) {
      return getJammedTime(access, std::min(factor, range->count),
                           range->count);
    };
    return checkReordering(
        trace, loop,
        {.getTime = getTime,
         .cause = "since iterations that depend on each other would be "
                  "interleaved",
         .remedy = "transform.loop.unroll keeps the order; jamming needs no "
                   "iteration to depend on a later part of an earlier one"});
  };
  return checkTraces(loop.getOperation(), /*triesElements=*/false, check);
}

static llvm::Error checkJam(transform::LoopUnrollAndJamOp step,
                            TransformState &state) {
  for (Operation *op : state.getPayloadOps(step.getTarget()))
    if (isa<scf::ForOp, affine::AffineForOp>(op))
      if (llvm::Error refusal = checkJammedLoop(cast<LoopLikeOpInterface>(op),
                                                step.getFactorAttr().getInt()))
        return refusal;
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Pipelining
//===----------------------------------------------------------------------===//

/// Stock starts each op as soon as its operands are ready. No latency exceeds
/// the loop's range.
static DenseMap<Operation *, int64_t>
getCycles(scf::ForOp loop, int64_t readLatency, int64_t range) {
  DenseMap<Operation *, int64_t> cycles;
  for (Operation &op : loop.getBody()->without_terminator()) {
    int64_t cycle = 0;
    for (Value operand : op.getOperands())
      if (Operation *producer = operand.getDefiningOp()) {
        int64_t latency =
            isa<vector::TransferReadOp>(producer) ? readLatency : 1;
        cycle = std::max(cycle, cycles.lookup(producer) +
                                    std::min(latency, range - 1));
      }
    cycles[&op] = cycle;
  }
  return cycles;
}

static llvm::Error checkPipeline(transform::LoopPipelineOp step,
                                 TransformState &state) {
  int64_t interval = step.getIterationInterval();
  for (Operation *op : state.getPayloadOps(step.getTarget())) {
    auto loop = dyn_cast<scf::ForOp>(op);
    // Stock pipelines only loops with constant bounds.
    std::optional<int64_t> lower, upper;
    if (loop) {
      lower = getConstantIntValue(loop.getLowerBound());
      upper = getConstantIntValue(loop.getUpperBound());
    }
    if (!lower || !upper || interval < 1)
      continue;
    DenseMap<Operation *, int64_t> cycles =
        getCycles(loop, step.getReadLatency(), *upper - *lower);
    auto getTime = [&](const Access &access) -> Time {
      return {access.frames[0].iteration * interval +
                  cycles.lookup(access.frames[1].op),
              std::distance(loop.getBody()->begin(),
                            access.frames[1].op->getIterator())};
    };
    Reordering pipeline = {
        .getTime = getTime,
        .cause = "since accesses would overtake those that they depend on",
        .remedy = "stock orders ops by their operands alone; a larger "
                  "iteration_interval or a smaller read_latency overlaps fewer "
                  "iterations"};
    if (llvm::Error refusal =
            checkTraces(op, /*triesElements=*/false,
                        [&](const AccessTrace &trace, Scenario &) {
                          return checkReordering(trace, op, pipeline);
                        }))
      return refusal;
  }
  return llvm::Error::success();
}

void rota::addDependenceGuards(GuardSet &guards) {
  guards.add("fuse the loops", checkSiblingFusion);
  guards.add("unroll and jam", checkJam);
  guards.add("pipeline the loop", checkPipeline);
}
