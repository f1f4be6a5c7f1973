//===- RunTimeScope.cpp - Expressions as payload IR -----------------------===//

#include "RunTimeScope.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Structured/Loops.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Dominance.h"

using namespace rota;
using Term = Expression::Term;

static Term toTerm(Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return *constant;
  return value;
}

RunTimeScope::RunTimeScope(EvalAtRunTimeOp op, transform::TransformState &state,
                           OpBuilder &builder, Operation *anchor)
    : ScriptScope(op, state, op.getParamNames(), op.getParams()),
      builder(builder), anchor(anchor) {
  builder.setInsertionPoint(anchor);
}

llvm::Expected<Term> RunTimeScope::lookup(ArrayRef<std::string> path) {
  Location loc = anchor->getLoc();
  Value variable = findVariable(path[0]);
  if (variable && variable.getDefiningOp<EvalAtRunTimeOp>()) {
    auto ops = state.getPayloadOps(variable);
    if (!llvm::hasSingleElement(ops) ||
        !DominanceInfo().properlyDominates(*ops.begin(), anchor))
      return llvm::createStringError("the value of '" + path[0] +
                                     "' is not available at this op");
    return toTerm((*ops.begin())->getResult(0));
  }
  if (!variable && path[0] == "threads" && path.size() == 1)
    return NumThreadsOp::create(builder, loc).getResult();
  if (!variable && path[0] == "iterations" && path.size() == 1)
    return multiplySizes([](unsigned) { return true; });
  if (!variable && path[0] == "terms" && path.size() == 1)
    return multiplySizes(
        [&](unsigned loop) { return isReduction(anchor, loop); });
  if (variable || (path[0] != "size" && path[0] != "uses"))
    return ScriptScope::lookup(path);

  int64_t index = 0;
  bool isIndex =
      path.size() == 2 && !StringRef(path[1]).getAsInteger(10, index);
  if (path[0] == "uses") {
    if (!isIndex || index < 0 || index >= anchor->getNumOperands())
      return llvm::createStringError(
          "'uses' needs the index of one of the op's " +
          Twine(anchor->getNumOperands()) + " operands");
    AffineMap map = getIndexingMap(anchor->getOpOperand(index));
    return multiplySizes(
        [&](unsigned loop) { return !map.isFunctionOfDim(loop); });
  }
  if (!isIndex || index < -1 || index >= std::ssize(getLoopSizes(anchor)))
    return llvm::createStringError(
        "'size' needs the index of one of the op's " +
        Twine(getLoopSizes(anchor).size()) + " loops");
  return multiplySizes([&](unsigned loop) { return loop == index; });
}

Term RunTimeScope::multiplySizes(function_ref<bool(unsigned)> counts) {
  Term product = int64_t{1};
  for (unsigned loop : llvm::seq(getLoopSizes(anchor).size()))
    if (counts(loop)) {
      Term size = toTerm(getValueOrCreateConstantIndexOp(
          builder, anchor->getLoc(), buildLoopExtent(builder, anchor, loop)));
      product = emit(Expression::Primitive::Multiply, {size, product});
    }
  return product;
}

Value RunTimeScope::materialize(const Term &term) {
  if (const auto *value = std::get_if<Value>(&term))
    return *value;
  return arith::ConstantIndexOp::create(builder, anchor->getLoc(),
                                        std::get<int64_t>(term));
}

Term RunTimeScope::emit(Expression::Primitive primitive,
                        ArrayRef<Term> operands) {
  ImplicitLocOpBuilder b(anchor->getLoc(), builder);
  Value x = materialize(operands[0]), y = materialize(operands[1]);
  auto compare = [&](arith::CmpIPredicate predicate) {
    return toTerm(b.createOrFold<arith::IndexCastUIOp>(
        b.getIndexType(), b.createOrFold<arith::CmpIOp>(predicate, x, y)));
  };

  using enum Expression::Primitive;
  switch (primitive) {
  case Add:
    return toTerm(b.createOrFold<arith::AddIOp>(x, y));
  case Subtract:
    return toTerm(b.createOrFold<arith::SubIOp>(x, y));
  case Multiply:
    return toTerm(b.createOrFold<arith::MulIOp>(x, y));
  case Divide:
    // Both sides of a run-time `?:` are computed, so a division must not trap.
    if (std::holds_alternative<Value>(operands[1]))
      y = b.createOrFold<arith::MaxSIOp>(y, materialize(1));
    return toTerm(b.createOrFold<arith::FloorDivSIOp>(x, y));
  case Min:
    return toTerm(b.createOrFold<arith::MinSIOp>(x, y));
  case Max:
    return toTerm(b.createOrFold<arith::MaxSIOp>(x, y));
  case Equal:
    return compare(arith::CmpIPredicate::eq);
  case Less:
    return compare(arith::CmpIPredicate::slt);
  case Select:
    return toTerm(b.createOrFold<arith::SelectOp>(
        b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::ne, x,
                                      materialize(0)),
        y, materialize(operands[2])));
  }
  llvm_unreachable("unhandled primitive");
}

Operation *RunTimeScope::createDefinition(const Term &term) {
  Value value = materialize(term);
  Operation *definition = value.getDefiningOp();
  if (definition && definition->getNumResults() == 1)
    return definition;
  return affine::AffineApplyOp::create(builder, anchor->getLoc(),
                                       builder.getSymbolIdentityMap(), value);
}
