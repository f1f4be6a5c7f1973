//===- ReduceInWarp.cpp - One sum, 32 lanes -------------------------------===//

#include "rota/Transforms/GPU/ReduceInWarp.h"

#include "rota/Transforms/GPU/Team.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

static std::optional<Worker> getEnclosingWorker(Operation *op) {
  while (op && !getWorker(op))
    op = op->getParentOp();
  return op ? getWorker(op) : std::nullopt;
}

llvm::Expected<WarpReductionPlan> rota::planWarpReduction(linalg::LinalgOp op) {
  if (getEnclosingWorker(op) != Worker::Warp)
    return refuse(op.getLoc(), "the op is not one warp's work",
                  "tile it with a forall, and map that to warps");
  if (!op.hasPureTensorSemantics() || op.getNumDpsInits() != 1 ||
      !isMemoryEffectFree(op))
    return refuse(op.getLoc(),
                  "the op must compute one tensor, and do nothing else");
  OpOperand *init = op.getDpsInitOperand(0);
  auto isOne = [](int64_t size) { return size == 1; };
  if (op.getNumReductionLoops() == 0 ||
      !llvm::all_of(op.getShape(init), isOne) ||
      !op.getMatchingIndexingMap(init).isProjectedPermutation() ||
      op.getRank(init) != op.getNumParallelLoops())
    return refuse(op.getLoc(), "the op is no reduction to one element",
                  "tile its parallel loops by 1");

  SmallVector<Operation *> combiners;
  std::optional<TypedAttr> neutral;
  if (matchReduction(op.getRegionOutputArgs(), 0, combiners) &&
      combiners.size() == 1)
    neutral = arith::getNeutralElement(combiners.front());
  if (!neutral || !neutral->getType().isIntOrFloat() ||
      neutral->getType().getIntOrFloatBitWidth() > 64)
    return refuse(op.getLoc(), "the terms cannot be combined in any order",
                  "that takes a sum, product, minimum, maximum or bitwise op, "
                  "on at most 64 bits");
  return WarpReductionPlan{op, combiners.front(), *neutral};
}

/// The `value` of the lane whose number differs in the bits of `distance`.
static Value exchange(ImplicitLocOpBuilder &b, Value value, int32_t distance) {
  auto shuffle = [&](Value word) {
    return gpu::ShuffleOp::create(b, word, distance,
                                  getThreadCount(Worker::Warp),
                                  gpu::ShuffleMode::XOR)
        .getShuffleResult();
  };
  Type type = value.getType(), word = b.getI32Type();
  unsigned width = type.getIntOrFloatBitWidth();
  if (type.isF32() || type == word)
    return shuffle(value);

  auto resize = [&](Value bits, Type to) {
    return convertScalarToDtype(b, b.getLoc(), bits, to,
                                /*isUnsignedCast=*/true);
  };
  Type integer = b.getIntegerType(width);
  Value bits = b.createOrFold<arith::BitcastOp>(integer, value);
  Value result = resize(shuffle(resize(bits, word)), integer);
  if (width > 32) {
    Value shift = arith::ConstantIntOp::create(b, integer, 32);
    Value high = shuffle(resize(arith::ShRUIOp::create(b, bits, shift), word));
    result = arith::OrIOp::create(
        b, result, arith::ShLIOp::create(b, resize(high, integer), shift));
  }
  return b.createOrFold<arith::BitcastOp>(type, result);
}

/// Runs the body of `op` at `indices`, on `accumulator`.
static Value addTerm(OpBuilder &b, linalg::LinalgOp op, ValueRange indices,
                     Value accumulator) {
  IRMapping mapping;
  for (OpOperand *input : op.getDpsInputOperands()) {
    Value element = input->get();
    if (!op.isScalar(input)) {
      AffineMap map = op.getMatchingIndexingMap(input);
      SmallVector<Value> position;
      for (unsigned dim : llvm::seq(map.getNumResults()))
        position.push_back(b.createOrFold<affine::AffineApplyOp>(
            op.getLoc(), map.getSubMap(dim), indices));
      element = tensor::ExtractOp::create(b, op.getLoc(), element, position);
    }
    mapping.map(op.getMatchingBlockArgument(input), element);
  }
  mapping.map(op.getRegionOutputArgs().front(), accumulator);
  for (Operation &step : op.getBlock()->without_terminator()) {
    if (auto index = dyn_cast<linalg::IndexOp>(step))
      mapping.map(index.getResult(), indices[index.getDim()]);
    else
      b.clone(step, mapping);
  }
  return mapping.lookupOrDefault(op.getBlock()->getTerminator()->getOperand(0));
}

/// What the running lane makes of its terms.
static Value reduceOwnTerms(ImplicitLocOpBuilder &b, WarpReductionPlan plan) {
  linalg::LinalgOp op = plan.op;
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  SmallVector<Range> ranges = op.createLoopRanges(b, b.getLoc());
  Value zero = arith::ConstantIndexOp::create(b, 0);
  SmallVector<Value> begins(loops.size(), zero), ends;
  SmallVector<Value> steps(loops.size(), arith::ConstantIndexOp::create(b, 1));
  for (unsigned loop : loops)
    ends.push_back(
        getValueOrCreateConstantIndexOp(b, b.getLoc(), ranges[loop].size));
  begins.back() = gpu::LaneIdOp::create(b, /*upper_bound=*/IntegerAttr());
  steps.back() =
      arith::ConstantIndexOp::create(b, getThreadCount(Worker::Warp));

  Value neutral = arith::ConstantOp::create(b, plan.neutral);
  return scf::buildLoopNest(b, b.getLoc(), begins, ends, steps, neutral,
                            [&](OpBuilder &body, Location, ValueRange inner,
                                ValueRange carried) {
                              SmallVector<Value> indices(ranges.size(), zero);
                              for (auto [loop, index] :
                                   llvm::zip_equal(loops, inner))
                                indices[loop] = index;
                              return scf::ValueVector{
                                  addTerm(body, op, indices, carried.front())};
                            })
      .results.front();
}

void rota::reduceInWarp(RewriterBase &rewriter, const WarpReductionPlan &plan) {
  linalg::LinalgOp op = plan.op;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto combine = [&](Value left, Value right) {
    Operation *combined = b.clone(*plan.combiner);
    combined->setOperands({left, right});
    // A promise of no overflow held for the old order only.
    if (auto flags =
            dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(combined))
      combined->setAttr(flags.getIntegerOverflowAttrName(),
                        b.getAttr<arith::IntegerOverflowFlagsAttr>(
                            arith::IntegerOverflowFlags::none));
    return combined->getResult(0);
  };

  Value total = reduceOwnTerms(b, plan);
  for (int32_t distance = 1; distance < getThreadCount(Worker::Warp);
       distance *= 2)
    total = combine(total, exchange(b, total, distance));

  Value init = op.getDpsInits().front();
  SmallVector<Value> origin(op.getRank(op.getDpsInitOperand(0)),
                            arith::ConstantIndexOp::create(b, 0));
  auto fill = init.getDefiningOp<linalg::FillOp>();
  bool startsFromFill = fill && fill.value().getType() == total.getType();
  Value start = startsFromFill ? fill.value()
                               : tensor::ExtractOp::create(b, init, origin);
  rewriter.replaceOp(op, tensor::InsertOp::create(
                             b, combine(start, total),
                             startsFromFill ? fill.output() : init, origin));
  if (fill && fill->use_empty())
    rewriter.eraseOp(fill);
}
