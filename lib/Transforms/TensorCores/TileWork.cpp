//===- TileWork.cpp - Other work on fragments -----------------------------===//

#include "TileWork.h"

#include "rota/Transforms/Structured/Loops.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace rota;

static Value widen(ThreadCode &code, Value number) {
  bool isHalf = number.getType().isF16() || number.getType().isBF16();
  return isHalf ? code.convertFloat(number, code.getF32Type()) : number;
}

static Value narrow(ThreadCode &code, Value number, Type element) {
  if (number.getType() == element)
    return number;
  auto widening = number.getDefiningOp<arith::ExtFOp>();
  return widening && widening.getIn().getType() == element
             ? widening.getIn()
             : code.convertFloat(number, element);
}

Value rota::readElement(ThreadCode &code, const Fragments &fragments,
                        int64_t row, int64_t column, Type element) {
  return narrow(code, fragments.at(row, column), element);
}

Fragments rota::readFragments(ThreadCode &code, const Lanes &lanes,
                              const PlacedTensor &tensor, Type element,
                              AffineMap map, ArrayRef<Side> loops) {
  if (!tensor.fragments.values.empty())
    return tensor.fragments;
  Sides sides = llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr index) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    return loop ? loops[loop.getPosition()] : Side();
  });
  Fragments fragments = lanes.shape(sides);
  if (!tensor.root) {
    fragments.values.assign(fragments.rows * fragments.columns,
                            widen(code, ub::PoisonOp::create(code, element)));
    return fragments;
  }

  SmallVector<SmallVector<Word>> places;
  for (auto [side, offset, size] :
       llvm::zip_equal(sides, tensor.offsets, tensor.sizes)) {
    Word first = code.index(offset);
    if (side.axis == Axis::None) {
      places.push_back({first});
      continue;
    }
    places.push_back(llvm::map_to_vector(lanes.locate(side), [&](Word place) {
      return first + (side.isFull ? place : place.min(code.index(size) - 1));
    }));
  }
  for (int64_t row : llvm::seq(fragments.rows))
    for (int64_t column : llvm::seq(fragments.columns)) {
      SmallVector<Value> indices;
      for (auto [side, own] : llvm::zip_equal(sides, places))
        indices.push_back(
            own[(side.axis == Axis::Row ? row : column) % std::ssize(own)]);
      fragments.values.push_back(
          widen(code, memref::LoadOp::create(code, tensor.buffer, indices)));
    }
  return fragments;
}

void rota::clearPadding(ThreadCode &code, const Lanes &lanes,
                        Fragments &fragments, Side columns, OpFoldResult size) {
  if (columns.isFull)
    return;
  Value zero = arith::ConstantOp::create(
      code, code.getZeroAttr(fragments.values.front().getType()));
  for (auto [column, place] : llvm::enumerate(lanes.locate(columns))) {
    Word isInside = place.isBelow(code.index(size));
    for (int64_t row : llvm::seq(fragments.rows)) {
      Value &value = fragments.values[row * fragments.columns + column];
      value = isInside.choose(value, zero);
    }
  }
}

namespace {
class BodyRunner {
public:
  BodyRunner(ThreadCode &code, const Lanes &lanes, LinalgOp op,
             ArrayRef<Fragments> operands, IRMapping &outer);

  SmallVector<Fragments> mapElements();
  Fragments reduceRows(Operation *combiner, OpFoldResult columns);

private:
  /// Returns what the body yields. `sum` stands in for the destination.
  SmallVector<Value> run(int64_t row, int64_t column, Value sum = nullptr);

  ThreadCode &code;
  LinalgOp op;
  ArrayRef<Fragments> operands;
  IRMapping &values;
  ArrayRef<Side> loops;
  Fragments shape;
  /// For each loop whose index matters, that of each row or column.
  SmallVector<SmallVector<Word>> indices;
};
} // namespace

BodyRunner::BodyRunner(ThreadCode &code, const Lanes &lanes, LinalgOp op,
                       ArrayRef<Fragments> operands, IRMapping &outer)
    : code(code), op(op), operands(operands), values(outer),
      loops(lanes.plan.loops.at(op)), shape(lanes.shape(loops)) {
  if (op.hasIndexSemantics() || op.getNumReductionLoops() != 0)
    for (Side side : loops)
      indices.push_back(side.axis == Axis::None ? SmallVector<Word>{code.index(
                                                      code.getIndexAttr(0))}
                                                : lanes.locate(side));
}

SmallVector<Value> BodyRunner::run(int64_t row, int64_t column, Value sum) {
  Block *body = op.getBlock();
  for (auto [argument, operand] : llvm::zip(body->getArguments(), operands))
    if (!argument.use_empty())
      values.map(argument, sum && argument == body->getArguments().back()
                               ? sum
                               : readElement(code, operand, row, column,
                                             argument.getType()));
  for (Operation &step : body->without_terminator()) {
    auto index = dyn_cast<linalg::IndexOp>(step);
    if (!index) {
      code.clone(step, values);
      continue;
    }
    ArrayRef<Word> own = indices[index.getDim()];
    int64_t place = loops[index.getDim()].axis == Axis::Row ? row : column;
    values.map(index.getResult(), Value(own[place % std::ssize(own)]));
  }
  return llvm::map_to_vector(
      body->getTerminator()->getOperands(),
      [&](Value result) { return values.lookupOrDefault(result); });
}

SmallVector<Fragments> BodyRunner::mapElements() {
  SmallVector<Fragments> results(op->getNumResults(), shape);
  for (int64_t row : llvm::seq(shape.rows))
    for (int64_t column : llvm::seq(shape.columns))
      for (auto [result, value] : llvm::zip_equal(results, run(row, column)))
        result.values.push_back(widen(code, value));
  return results;
}

Fragments BodyRunner::reduceRows(Operation *combiner, OpFoldResult columns) {
  auto combine = [&](Value left, Value right) {
    Operation *combined = code.clone(*combiner);
    combined->setOperands({left, right});
    return combined->getResult(0);
  };
  int64_t loop = findLongestReduction(op);
  Value neutral =
      arith::ConstantOp::create(code, *arith::getNeutralElement(combiner));
  Type type = neutral.getType();
  Fragments totals{shape.rows, 1};
  for (int64_t row : llvm::seq(shape.rows)) {
    Value total = neutral;
    for (auto [column, place] : llvm::enumerate(indices[loop])) {
      Value next = run(row, static_cast<int64_t>(column), total).front();
      total = loops[loop].isFull
                  ? next
                  : place.isBelow(code.index(columns)).choose(next, total);
    }
    // Four neighbouring lanes share a row.
    for (int32_t distance : {1, 2})
      total = combine(
          total,
          narrow(code, code.exchange(widen(code, total), distance), type));
    totals.values.push_back(
        widen(code, combine(readElement(code, operands.back(), row, 0, type),
                            total)));
  }
  return totals;
}

SmallVector<Fragments> rota::runOnFragments(ThreadCode &code,
                                            const Lanes &lanes, LinalgOp op,
                                            ArrayRef<Fragments> operands,
                                            ArrayRef<OpFoldResult> extents,
                                            IRMapping &outer) {
  BodyRunner runner(code, lanes, op, operands, outer);
  if (Operation *combiner = lanes.plan.combiners.lookup(op))
    return {runner.reduceRows(combiner, extents[findLongestReduction(op)])};
  return runner.mapElements();
}
