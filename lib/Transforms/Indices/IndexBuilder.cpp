//===- IndexBuilder.cpp - Formulas as arith ops ---------------------------===//

#include "rota/Transforms/Indices/IndexBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace rota;

void IndexBuilder::bind(ArrayRef<IndexExpr> coordinates, ValueRange values) {
  for (auto [coordinate, value] : llvm::zip_equal(coordinates, values))
    for (IndexExpr::Term term : coordinate.getTerms())
      unknowns[term.unknown] = value;
}

Value IndexBuilder::hoist(ValueRange operands, function_ref<Value()> create) {
  OpBuilder::InsertionGuard guard(builder);
  while (true) {
    Block *block = builder.getInsertionBlock();
    Operation *parent = block->getParentOp();
    if (parent->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
        isa<gpu::LaunchOp>(parent) || llvm::any_of(operands, [&](Value value) {
          return value.getParentRegion() == block->getParent();
        }))
      return create();
    builder.setInsertionPoint(parent);
  }
}

Value IndexBuilder::buildConstant(TypedAttr value) {
  Value &constant = constants[value];
  if (!constant)
    constant = hoist({}, [&]() -> Value {
      return arith::ConstantOp::create(builder, loc, value);
    });
  return constant;
}

template <typename OpType, typename... Extra>
Value IndexBuilder::combine(Value a, Value b, Extra... extra) {
  Value &result = combined[{TypeID::get<OpType>(), a, b}];
  if (!result)
    result = hoist({a, b}, [&] {
      return builder.createOrFold<OpType>(loc, extra..., a, b);
    });
  return result;
}

Value IndexBuilder::buildQuotient(const IndexExpr &a, Value divisor) {
  return algebra.isAtMost(0, a)
             ? combine<arith::DivUIOp>(build(a), divisor)
             : combine<arith::FloorDivSIOp>(build(a), divisor);
}

Value IndexBuilder::buildUnknown(unsigned number) {
  if (Value known = unknowns.lookup(number))
    return known;
  using Kind = IndexAlgebra::Kind;
  const IndexAlgebra::Unknown &unknown = algebra.unknowns[number];
  ArrayRef<IndexExpr> operands = unknown.operands;
  Value value = unknown.value;
  switch (unknown.kind) {
  case Kind::Given:
  case Kind::Coordinate:
    break;
  case Kind::Size:
    value = hoist(value, [&] {
      return linalg::createOrFoldDimOp(builder, loc, value, unknown.number);
    });
    break;
  case Kind::Counter:
    value = combine<arith::DivUIOp>(
        combine<arith::SubIOp>(value, build(operands[0])),
        build(unknown.number));
    break;
  case Kind::Result: {
    auto inputs = llvm::map_to_vector(operands, [&](const IndexExpr &operand) {
      return buildOperand(operand);
    });
    value = hoist(inputs, [&] {
      return IndexAlgebra::repeatOp(builder, loc, unknown, inputs);
    });
    break;
  }
  case Kind::ConstantQuotient:
    value = buildQuotient(operands[0], build(unknown.number));
    break;
  case Kind::Quotient:
    value = buildQuotient(
        operands[0], combine<arith::MaxSIOp>(build(operands[1]), build(1)));
    break;
  case Kind::Product:
  case Kind::Min:
    value = build(operands.front());
    for (Value operand : build(operands.drop_front()))
      value = unknown.kind == Kind::Min
                  ? combine<arith::MinSIOp>(value, operand)
                  : combine<arith::MulIOp>(value, operand);
    break;
  }
  return unknowns[number] = value;
}

/// An opaque op may have operands of any type.
Value IndexBuilder::buildOperand(const IndexExpr &expr) {
  ArrayRef<IndexExpr::Term> terms = expr.getTerms();
  if (terms.size() == 1 && expr == IndexExpr({terms[0].unknown, 1}))
    return buildUnknown(terms[0].unknown);
  return build(expr);
}

/// In a condition, an `i1` counts as 0 or 1.
Value IndexBuilder::castToIndex(Value value) {
  if (value.getType().isIndex())
    return value;
  return hoist(value, [&]() -> Value {
    return arith::IndexCastUIOp::create(builder, loc, builder.getIndexType(),
                                        value);
  });
}

static unsigned getDepth(Value value) {
  unsigned depth = 0;
  for (Operation *op = value.getParentRegion()->getParentOp(); op;
       op = op->getParentOp())
    ++depth;
  return depth;
}

Value IndexBuilder::build(const IndexExpr &expr) {
  // The outermost terms go first, so that their sum stays out of the loops.
  std::multimap<unsigned, Value> terms;
  for (auto [number, factor] : expr.getTerms()) {
    const IndexAlgebra::Unknown &unknown = algebra.unknowns[number];
    Value term;
    if (unknown.kind == IndexAlgebra::Kind::Counter &&
        factor % unknown.number == 0) {
      term = combine<arith::SubIOp>(unknown.value, build(unknown.operands[0]));
      factor /= unknown.number;
    } else {
      term = castToIndex(buildUnknown(number));
    }
    if (factor != 1)
      term = combine<arith::MulIOp>(term, build(factor));
    terms.emplace(getDepth(term), term);
  }
  Value sum;
  if (terms.empty() || expr.getConstantTerm() != 0)
    sum = buildConstant(builder.getIndexAttr(expr.getConstantTerm()));
  for (Value term : llvm::make_second_range(terms))
    sum = sum ? combine<arith::AddIOp>(sum, term) : term;
  return sum;
}

SmallVector<Value> IndexBuilder::build(ArrayRef<IndexExpr> exprs) {
  return llvm::map_to_vector(
      exprs, [&](const IndexExpr &expr) { return build(expr); });
}

Value IndexBuilder::buildSize(const IndexExpr &expr) {
  Value size = build(expr);
  std::optional<int64_t> bound = algebra.getUpperBound(expr);
  if (!bound || expr.getConstant())
    return size;
  return hoist(size, [&]() -> Value {
    return affine::AffineMinOp::create(
        builder, loc,
        AffineMap::get(1, 0,
                       {builder.getAffineDimExpr(0),
                        builder.getAffineConstantExpr(*bound)},
                       builder.getContext()),
        size);
  });
}

Value IndexBuilder::buildTest(ArrayRef<IndexExpr> exprs) {
  Value all;
  for (const IndexExpr &expr : exprs) {
    // `a >= b` takes fewer ops than `a - b >= 0`.
    IndexExpr subtracted = std::max<int64_t>(-expr.getConstantTerm(), 0);
    for (IndexExpr::Term term : expr.getTerms())
      if (term.factor < 0)
        subtracted = subtracted - IndexExpr(term);
    Value added = build(expr + subtracted);
    Value holds = combine<arith::CmpIOp>(added, build(subtracted),
                                         arith::CmpIPredicate::sge);
    all = all ? combine<arith::AndIOp>(all, holds) : holds;
  }
  return all ? all : buildConstant(builder.getBoolAttr(true));
}
