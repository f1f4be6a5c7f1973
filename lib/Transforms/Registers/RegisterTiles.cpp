//===- RegisterTiles.cpp - Loops on registers -----------------------------===//
//
//   for each tile of the parallel loops
//     accumulators = the op that starts them, or the destination
//     for each tile of the reductions
//       accumulators = body(inputs, accumulators)
//     store epilogue(accumulators)
//
// Each loop runs its full tiles first. A static rest is one smaller tile, and a
// dynamic rest a loop of small ones. With vectors along a reduction, each lane
// of each register holds a part, and the parts are combined at the end.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Registers/RegisterTiles.h"
#include "rota/Transforms/Layout/LoadedTensors.h"

#include "TileCode.h"
#include "rota/Transforms/Structured/Group.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace rota;

using Values = SmallVector<Value>;

namespace {
class RegisterTiler {
public:
  RegisterTiler(RewriterBase &rewriter, LinalgOp op,
                const RegisterRequest &request);

  void run();

private:
  using Body = function_ref<Values(Values)>;

  /// `op` in the anchor's loops, if it is elementwise on the tensor that it
  /// indexes by `map`, and the anchor's loops by `anchorMap`.
  std::optional<Stage> makeStage(Operation *op, AffineMap map,
                                 AffineMap anchorMap) const;
  void findStarts();
  void findEpilogue();
  /// The tensor that the loops update, for a result of the last stage.
  Value getStorageFor(OpResult result) const;

  Values repeat(OpFoldResult count, Values carried,
                function_ref<Values(OpFoldResult, Values)> body);
  Values forEachTile(ArrayRef<unsigned> loops, Values carried, Body body);
  /// The registers of the current tile along `loops`, in the order of use.
  SmallVector<Offsets> getRegisters(ArrayRef<unsigned> loops) const;

  /// Reads from the updated tensor where that is the same element.
  Value read(TileAccess &access, const Stage &stage, OpOperand &operand,
             const Offsets &at, ValueRange tensors);
  Values buildStarts(TileAccess &access, TileCode &code, const Offsets &at,
                     ValueRange tensors);
  /// Each of these has the results of one register after another.
  Values buildTerms(ArrayRef<Offsets> registers, Values totals, int64_t parts);
  Values buildReduction(ArrayRef<Offsets> registers, TileAccess &access,
                        TileCode &code, ValueRange tensors);
  Values buildTile(Values tensors);

  RewriterBase &rewriter;
  ImplicitLocOpBuilder builder;
  LinalgOp anchor;
  const RegisterRequest &request;
  int64_t vectorLoop;
  /// One for each of the anchor's results.
  SmallVector<std::optional<Stage>> starts;
  /// The anchor, and then its epilogue.
  SmallVector<Stage> stages;
  SmallVector<MappedTensor> outputs;

  SmallVector<unsigned> parallelLoops, reductions;
  SmallVector<int64_t> sizes;
  SmallVector<OpFoldResult> extents;
  SmallVector<Span> spans;
};
} // namespace

RegisterTiler::RegisterTiler(RewriterBase &rewriter, LinalgOp op,
                             const RegisterRequest &request)
    : rewriter(rewriter), builder(op.getLoc(), rewriter), anchor(op),
      request(request), vectorLoop(request.lanes > 1 ? request.vectorLoop : -1),
      starts(op->getNumResults()), sizes(op.getNumLoops(), 1),
      spans(op.getNumLoops()) {
  stages.push_back({op, builder.getMultiDimIdentityMap(op.getNumLoops())});
  auto add = [&](unsigned loop) {
    (isReduction(op, loop) ? reductions : parallelLoops).push_back(loop);
  };
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    if (!llvm::is_contained(request.loops, loop))
      add(loop);
  SmallVector<int64_t> known = getLoopSizes(op);
  for (auto [loop, size] : llvm::zip_equal(request.loops, request.sizes)) {
    add(loop);
    sizes[loop] = known[loop] > 0 ? std::min(size, known[loop]) : size;
  }
  if (!reductions.empty()) {
    findStarts();
    findEpilogue();
  }
}

std::optional<Stage> RegisterTiler::makeStage(Operation *op, AffineMap map,
                                              AffineMap anchorMap) const {
  if (!isPointwise(op) || !map.isPermutation() ||
      !anchorMap.isProjectedPermutation() ||
      (vectorLoop >= 0 && !canVectorize(cast<LinalgOp>(op))))
    return std::nullopt;
  return Stage{cast<LinalgOp>(op), inversePermutation(map).compose(anchorMap)};
}

void RegisterTiler::findStarts() {
  for (auto [start, init] : llvm::zip(starts, anchor.getDpsInitsMutable())) {
    Operation *producer = init.get().getDefiningOp();
    if (isStructured(producer) && producer->getNumResults() == 1 &&
        (isa<linalg::FillOp>(producer) ||
         (getReads(init.get()).size() == 1 &&
          stayUnchanged(producer->getOperands(), &anchor->getBlock()->back()) &&
          producer->getBlock() == anchor->getBlock())))
      start = makeStage(producer, getIndexingMap(producer->getResult(0)),
                        getIndexingMap(init));
  }
}

void RegisterTiler::findEpilogue() {
  while (stages.back().op->getNumResults() == 1) {
    OpResult result = stages.back().op->getResult(0);
    SmallVector<OpOperand *> reads = getReads(result);
    Operation *reader = reads.empty() ? nullptr : reads.front()->getOwner();
    if (!isStructured(reader) || reader->getBlock() != anchor->getBlock() ||
        !stayUnchanged(stages.back().op->getOperands(),
                       &anchor->getBlock()->back()) ||
        llvm::any_of(reads, [&](OpOperand *read) {
          return read->getOwner() != reader ||
                 getIndexingMap(*read) != getIndexingMap(*reads.front());
        }))
      return;
    std::optional<Stage> stage =
        makeStage(reader, getIndexingMap(*reads.front()),
                  stages.back().getMap(getDestination(result)));
    if (!stage)
      return;
    stages.push_back(*stage);
  }
}

Value RegisterTiler::getStorageFor(OpResult result) const {
  auto isFused = [&](Operation *op) {
    auto holds = [&](const std::optional<Stage> &stage) {
      return stage && stage->op == op;
    };
    return op && (llvm::any_of(stages, holds) || llvm::any_of(starts, holds));
  };
  Value tensor = result;
  while (isFused(tensor.getDefiningOp()))
    tensor = getDestination(cast<OpResult>(tensor)).get();
  return tensor;
}

Values RegisterTiler::repeat(OpFoldResult count, Values carried,
                             function_ref<Values(OpFoldResult, Values)> body) {
  if (std::optional<int64_t> known = getConstantIntValue(count);
      known && *known <= 1)
    return *known == 1 ? body(builder.getIndexAttr(0), std::move(carried))
                       : carried;
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value end = getValueOrCreateConstantIndexOp(builder, builder.getLoc(), count);
  auto loop = scf::ForOp::create(
      builder, zero, end, arith::ConstantIndexOp::create(builder, 1), carried);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(loop.getBody());
  scf::YieldOp::create(
      builder, body(loop.getInductionVar(), Values(loop.getRegionIterArgs())));
  return loop.getResults();
}

Values RegisterTiler::forEachTile(ArrayRef<unsigned> loops, Values carried,
                                  Body body) {
  if (loops.empty())
    return body(carried);
  unsigned loop = loops.front();
  int64_t size = sizes[loop];
  AffineExpr extent, tile;
  bindSymbols(builder.getContext(), extent, tile);
  auto compute = [&](AffineExpr expression, OpFoldResult counter) {
    return affine::makeComposedFoldedAffineApply(
        builder, builder.getLoc(), AffineMap::get(0, 2, expression),
        {extents[loop], counter});
  };
  auto runTiles = [&](AffineExpr count, AffineExpr first, int64_t step,
                      bool mayPassEnd) {
    carried =
        repeat(compute(count, builder.getIndexAttr(0)), carried,
               [&](OpFoldResult counter, Values inner) {
                 spans[loop] = {compute(first + tile * step, counter), step,
                                mayPassEnd ? extents[loop] : nullptr};
                 return forEachTile(loops.drop_front(), std::move(inner), body);
               });
  };

  runTiles(extent.floorDiv(size), builder.getAffineConstantExpr(0), size,
           false);
  AffineExpr done = extent.floorDiv(size) * size;
  if (std::optional<int64_t> known = getConstantIntValue(extents[loop])) {
    if (*known % size != 0)
      runTiles(builder.getAffineConstantExpr(1), done, *known % size, false);
  } else if (size > 1) {
    // A place that repeats would add its term twice.
    int64_t step = loop == vectorLoop ? request.lanes
                   : isReduction(anchor, loop)
                       ? 1
                       : llvm::divideCeilSigned(size, 2);
    runTiles((extent % size).ceilDiv(step), done, step, step > 1);
  }
  return carried;
}

SmallVector<Offsets>
RegisterTiler::getRegisters(ArrayRef<unsigned> loops) const {
  SmallVector<unsigned> order(loops);
  if (auto *along = llvm::find(order, vectorLoop); along != order.end())
    std::rotate(along, along + 1, order.end());
  SmallVector<Offsets> registers = {Offsets(spans.size(), 0)};
  for (unsigned loop : order)
    for (Offsets at : std::exchange(registers, {}))
      for (; at[loop] < spans[loop].size;
           at[loop] += loop == vectorLoop ? request.lanes : 1)
        registers.push_back(at);
  return registers;
}

Value RegisterTiler::read(TileAccess &access, const Stage &stage,
                          OpOperand &operand, const Offsets &at,
                          ValueRange tensors) {
  MappedTensor source{operand.get(), stage.getMap(operand)};
  for (auto [output, updated] : llvm::zip(outputs, tensors))
    if (output.tensor == source.tensor && output.map == source.map)
      return access.load({updated, source.map}, at);
  return access.load(source, at);
}

Values RegisterTiler::buildStarts(TileAccess &access, TileCode &code,
                                  const Offsets &at, ValueRange tensors) {
  Values values;
  for (auto [start, init] : llvm::zip(starts, anchor.getDpsInitsMutable())) {
    auto readInput = [&, &stage = start](OpOperand &operand) {
      return read(access, *stage, operand, at, tensors);
    };
    values.push_back(start ? code.evaluate(*start, at, readInput).front()
                           : read(access, stages.front(), init, at, tensors));
  }
  return values;
}

Values RegisterTiler::buildTerms(ArrayRef<Offsets> registers, Values totals,
                                 int64_t parts) {
  TileAccess access(builder, spans, vectorLoop, request.lanes);
  TileCode code(builder, access);
  bool isSplit = llvm::is_contained(reductions, vectorLoop);
  unsigned results = anchor->getNumResults(), inputs = anchor.getNumDpsInputs();
  for (const Offsets &term : getRegisters(reductions))
    for (auto [index, place] : llvm::enumerate(registers)) {
      Offsets at = place;
      for (unsigned loop : reductions)
        at[loop] = term[loop];
      int64_t part = isSplit ? at[vectorLoop] / request.lanes : 0;
      MutableArrayRef<Value> own = MutableArrayRef(totals).slice(
          (index * parts + part) * results, results);
      for (int64_t operand : request.prefetched)
        if (operand < inputs)
          access.prefetch({getStorage(anchor->getOperand(operand)),
                           getIndexingMap(anchor->getOpOperand(operand))},
                          at, request.distance);
      Values updated =
          code.evaluate(stages.front(), at, [&](OpOperand &operand) {
            unsigned number = operand.getOperandNumber();
            return number < inputs
                       ? read(access, stages.front(), operand, at, {})
                       : own[number - inputs];
          });
      Value mask = isSplit ? access.buildMask(at) : nullptr;
      for (auto [total, value] : llvm::zip_equal(own, updated))
        total = mask ? arith::SelectOp::create(builder, mask, value, total)
                     : access.broadcast(value);
    }
  return totals;
}

Values RegisterTiler::buildReduction(ArrayRef<Offsets> registers,
                                     TileAccess &access, TileCode &code,
                                     ValueRange tensors) {
  bool isSplit = llvm::is_contained(reductions, vectorLoop);
  int64_t parts =
      isSplit ? llvm::divideCeilSigned(sizes[vectorLoop], request.lanes) : 1;
  TileAccess spreader(builder, spans, vectorLoop, request.lanes);
  Values firsts, totals;
  for (const Offsets &at : registers) {
    Values first = buildStarts(access, code, at, tensors);
    llvm::append_range(firsts, first);
    for (auto [result, value] : llvm::enumerate(first)) {
      // Each part of a maximum or a minimum may start where the whole does.
      Operation *combiner = isSplit ? getCombiner(anchor, result) : nullptr;
      if (combiner && !isa<arith::MaxNumFOp, arith::MinNumFOp>(combiner))
        value = arith::ConstantOp::create(builder,
                                          *arith::getNeutralElement(combiner));
      value = spreader.broadcast(value);
    }
    for (int64_t part = 0; part < parts; ++part)
      llvm::append_range(totals, first);
  }
  totals = forEachTile(reductions, totals, [&](Values carried) {
    return buildTerms(registers, std::move(carried), parts);
  });
  if (!isSplit)
    return totals;

  size_t results = anchor->getNumResults();
  for (auto [index, value] : llvm::enumerate(firsts)) {
    size_t result = index % results, first = (index - result) * parts + result;
    value =
        code.combine(getCombiner(anchor, result), value,
                     llvm::map_to_vector(llvm::seq(parts), [&](int64_t part) {
                       return totals[first + part * results];
                     }));
  }
  return firsts;
}

Values RegisterTiler::buildTile(Values tensors) {
  // Around a reduction's vectors, the results are scalars.
  TileAccess access(builder, spans,
                    llvm::is_contained(reductions, vectorLoop) ? -1
                                                               : vectorLoop,
                    request.lanes);
  TileCode code(builder, access);
  SmallVector<Offsets> registers = getRegisters(parallelLoops);
  for (const Offsets &at : registers)
    for (int64_t number : request.prefetched) {
      OpOperand &operand = anchor->getOpOperand(number);
      if (anchor.isDpsInit(&operand))
        access.prefetch({tensors.front(), outputs.front().map}, at,
                        request.distance);
      else if (reductions.empty())
        access.prefetch({getStorage(operand.get()), getIndexingMap(operand)},
                        at, request.distance);
    }
  Values totals;
  if (!reductions.empty())
    totals = buildReduction(registers, access, code, tensors);

  // All loads come first, as a place that repeats is stored twice.
  SmallVector<Values> finals;
  size_t results = anchor->getNumResults();
  for (auto [index, at] : llvm::enumerate(registers)) {
    DenseMap<Value, Value> computed;
    for (const Stage &stage : stages) {
      auto readInput = [&, &at = at](OpOperand &operand) {
        Value value = computed.lookup(operand.get());
        return value ? value : read(access, stage, operand, at, tensors);
      };
      Values values =
          stage.op == anchor && !reductions.empty()
              ? Values(ArrayRef(totals).slice(index * results, results))
              : code.evaluate(stage, at, readInput);
      computed[stage.op->getResult(0)] = values.front();
      if (&stage == &stages.back())
        finals.push_back(values);
    }
  }
  for (auto [at, values] : llvm::zip_equal(registers, finals))
    for (auto [tensor, output, value] :
         llvm::zip_equal(tensors, outputs, values))
      tensor = access.store(value, {tensor, output.map}, at);
  return tensors;
}

void RegisterTiler::run() {
  SmallVector<Operation *> replaced;
  for (const std::optional<Stage> &start : starts)
    if (start && !isa<linalg::FillOp>(*start->op))
      replaced.push_back(start->op);
  for (const Stage &stage : stages)
    replaced.push_back(stage.op);
  for (Operation *op : replaced) {
    expandAffineOps(rewriter, cast<LinalgOp>(op));
    forwardSizes(rewriter, op);
  }

  const Stage &last = stages.back();
  builder.setInsertionPoint(last.op);
  for (unsigned loop : llvm::seq(anchor.getNumLoops()))
    extents.push_back(buildLoopExtent(builder, anchor, loop));
  Values tensors;
  for (OpResult result : last.op->getResults()) {
    outputs.push_back(
        {getStorageFor(result), last.getMap(getDestination(result))});
    tensors.push_back(outputs.back().tensor);
  }
  tensors = forEachTile(parallelLoops, tensors, [&](Values carried) {
    return buildTile(std::move(carried));
  });
  rewriter.replaceAllUsesWith(last.op->getResults(), tensors);
  eraseGroup(rewriter, replaced);
}

void rota::tileRegisters(RewriterBase &rewriter, LinalgOp op,
                         const RegisterRequest &request) {
  RegisterTiler(rewriter, op, request).run();
}
