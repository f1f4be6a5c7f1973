//===- MapRegions.cpp - Index maps as regions -----------------------------===//

#include "MapRegions.h"

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Indices/IndexBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

bool rota::hasReadableMap(Operation *op) {
  return isa<GatherOp, ScatterOp>(op) &&
         llvm::all_of(op->getRegion(0).front(), [](Operation &nested) {
           return isPure(&nested) ||
                  isa<arith::ArithDialect>(nested.getDialect());
         });
}

/// The conditions that `compare` is, or none if it is no conjunction of them.
static Index readComparison(IndexAlgebra &algebra, arith::CmpIOp compare) {
  if (!compare.getLhs().getType().isIndex())
    return {};
  IndexExpr a = algebra.read(compare.getLhs());
  IndexExpr b = algebra.read(compare.getRhs());
  using enum arith::CmpIPredicate;
  switch (compare.getPredicate()) {
  case eq:
    return {a - b, b - a};
  case sge:
    return {a - b};
  case sgt:
    return {a - b - 1};
  case sle:
    return {b - a};
  case slt:
    return {b - a - 1};
  case ult:
    return algebra.isAtMost(0, b) ? Index{a, b - a - 1} : Index();
  default:
    return {};
  }
}

static Index readConditions(IndexAlgebra &algebra, Value test) {
  Index conditions;
  SmallVector<Value> open = {test};
  DenseSet<Value> seen;
  while (!open.empty()) {
    Value next = open.pop_back_val();
    if (!seen.insert(next).second)
      continue;
    if (auto both = next.getDefiningOp<arith::AndIOp>()) {
      open.append({both.getRhs(), both.getLhs()});
      continue;
    }
    auto compare = next.getDefiningOp<arith::CmpIOp>();
    Index inequalities = compare ? readComparison(algebra, compare) : Index();
    if (inequalities.empty())
      inequalities.push_back(algebra.read(next) - 1);
    conditions.append(inequalities);
  }
  return conditions;
}

OpFoldResult rota::getPadding(Value scalar) {
  if (auto constant = scalar.getDefiningOp<arith::ConstantOp>())
    return constant.getValue();
  return scalar;
}

Cases rota::readCases(IndexAlgebra &algebra, Operation *op,
                      ArrayRef<IndexExpr> position) {
  auto readAll = [&](ValueRange values) {
    return llvm::map_to_vector<0>(
        values, [&](Value value) { return algebra.read(value); });
  };
  Cases cases;
  for (const Choice &choice : getChooseOp(op).getChoices()) {
    Case &read = cases.emplace_back();
    if (choice.condition)
      read.conditions = readConditions(algebra, choice.condition);
    if (Value operand = getChosenOperand(op, choice))
      read.target =
          isa<ShapedType>(operand.getType()) ? operand : getPadding(operand);
    read.index = readAll(choice.indices);
  }
  Substitution atPosition(algebra, readAll(op->getRegion(0).getArguments()),
                          position);
  forEachFormula(cases, [&](IndexExpr &expr) { expr = atPosition(expr); });
  return cases;
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

static void buildRegion(OpBuilder &builder, Operation *op,
                        const IndexAlgebra &algebra,
                        ArrayRef<IndexExpr> coordinates, const Cases &cases,
                        function_ref<int64_t(OpFoldResult)> getTarget) {
  OpBuilder::InsertionGuard guard(builder);
  Block &body = op->getRegion(0).front();
  builder.setInsertionPointToStart(&body);
  IndexBuilder indices(algebra, builder, op->getLoc());
  indices.bind(coordinates, body.getArguments());
  SmallVector<Choice> choices;
  for (const Case &each : cases)
    choices.push_back({each.target ? getTarget(each.target) : Choice::kSkip,
                       indices.build(each.index),
                       &each == &cases.back()
                           ? nullptr
                           : indices.buildTest(each.conditions)});
  ChooseOp::create(builder, op->getLoc(), choices);
}

Operation *rota::buildGather(OpBuilder &builder, Location loc,
                             const IndexAlgebra &algebra,
                             ArrayRef<IndexExpr> coordinates,
                             const Cases &cases, Value dest) {
  SmallVector<OpFoldResult> targets;
  SmallVector<Value> inputs;
  for (const Case &each : cases) {
    if (!each.target || llvm::is_contained(targets, each.target))
      continue;
    targets.push_back(each.target);
    auto constant = dyn_cast<Attribute>(each.target);
    inputs.push_back(constant ? arith::ConstantOp::create(
                                    builder, loc, cast<TypedAttr>(constant))
                              : cast<Value>(each.target));
  }
  auto gather = GatherOp::create(builder, loc, inputs, dest);
  buildRegion(builder, gather, algebra, coordinates, cases,
              [&](OpFoldResult target) {
                return llvm::find(targets, target) - targets.begin();
              });
  return gather;
}

Operation *rota::buildScatter(OpBuilder &builder, Location loc,
                              const IndexAlgebra &algebra,
                              ArrayRef<IndexExpr> coordinates,
                              const Cases &cases, Value input, Value dest) {
  auto scatter = ScatterOp::create(builder, loc, input, dest);
  buildRegion(builder, scatter, algebra, coordinates, cases,
              [](OpFoldResult) { return Choice::kDest; });
  return scatter;
}

Value rota::buildEmpty(OpBuilder &builder, Location loc,
                       const IndexAlgebra &algebra, Type type,
                       ArrayRef<IndexExpr> sizes) {
  IndexBuilder indices(algebra, builder, loc);
  SmallVector<Value> dynamicSizes;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (cast<ShapedType>(type).isDynamicDim(dim))
      dynamicSizes.push_back(indices.buildSize(size));
  return tensor::EmptyOp::create(builder, loc, type, dynamicSizes);
}

SmallVector<int64_t> rota::getShape(ArrayRef<IndexExpr> sizes) {
  return llvm::map_to_vector(sizes, [](const IndexExpr &size) {
    return size.getConstant().value_or(ShapedType::kDynamic);
  });
}
