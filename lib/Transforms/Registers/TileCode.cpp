//===- TileCode.cpp - The arithmetic of a tile ----------------------------===//

#include "TileCode.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace rota;

static bool isVector(Value value) { return isa<VectorType>(value.getType()); }

static bool isIntegerDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
}

void rota::expandAffineOps(RewriterBase &rewriter, LinalgOp op) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto apply : llvm::make_early_inc_range(
           op.getBlock()->getOps<affine::AffineApplyOp>())) {
    rewriter.setInsertionPoint(apply);
    rewriter.replaceOp(apply, *affine::expandAffineMap(rewriter, apply.getLoc(),
                                                       apply.getAffineMap(),
                                                       apply.getOperands()));
  }
}

ValueRange TileCode::apply(Operation *scalar, SmallVector<Value> operands) {
  SmallVector<const void *> key = {scalar};
  for (Value operand : operands)
    key.push_back(operand.getAsOpaquePointer());
  Operation *&copy = applied[key];
  if (copy)
    return copy->getResults();

  SmallVector<Type> types(scalar->getResultTypes());
  if (auto *wide = llvm::find_if(operands, isVector); wide != operands.end()) {
    auto shape = cast<VectorType>(wide->getType());
    for (Value &operand : operands)
      operand = access.broadcast(operand);
    for (Type &type : types)
      type = isa<VectorType>(type) ? type : shape.clone(type);
  }
  copy = clone(builder, scalar, types, operands);
  return copy->getResults();
}

/// Whether the result that `total` stands for starts as a number, and so stays
/// one under `maxnumf` and `minnumf`.
static bool startsAsNumber(LinalgOp op, Value total) {
  auto fill = op.getMatchingOpOperand(cast<BlockArgument>(total))
                  ->get()
                  .getDefiningOp<linalg::FillOp>();
  APFloat start(0.0);
  return fill && matchPattern(fill.value(), m_ConstantFloat(&start)) &&
         !start.isNaN();
}

Value TileCode::accumulate(LinalgOp op, Operation *scalar,
                           function_ref<Value(Value)> get) {
  if (!isa<arith::AddFOp, arith::MaxNumFOp, arith::MinNumFOp>(scalar) ||
      op.getNumReductionLoops() == 0)
    return nullptr;
  Value total = scalar->getOperand(0), term = scalar->getOperand(1);
  if (llvm::is_contained(op.getRegionOutputArgs(), term))
    std::swap(total, term);
  if (!llvm::is_contained(op.getRegionOutputArgs(), total) ||
      !isVector(get(total)))
    return nullptr;

  auto getVector = [&](Value value) { return access.broadcast(get(value)); };
  if (isa<arith::AddFOp>(scalar)) {
    auto product = term.getDefiningOp<arith::MulFOp>();
    if (!product || !term.hasOneUse())
      return nullptr;
    Value left = getVector(product.getLhs());
    return vector::FMAOp::create(builder, left, getVector(product.getRhs()),
                                 get(total));
  }
  if (!startsAsNumber(op, total) ||
      scalar != getCombiner(op, cast<BlockArgument>(total).getArgNumber() -
                                    op.getNumDpsInputs()))
    return nullptr;
  // One instruction on x86, where the op itself takes three.
  Value wins = arith::CmpFOp::create(builder,
                                     isa<arith::MaxNumFOp>(scalar)
                                         ? arith::CmpFPredicate::OGT
                                         : arith::CmpFPredicate::OLT,
                                     getVector(term), get(total));
  return arith::SelectOp::create(builder, wins, getVector(term), get(total));
}

SmallVector<Value> TileCode::evaluate(const Stage &stage, const Offsets &at,
                                      function_ref<Value(OpOperand &)> read) {
  LinalgOp op = stage.op;
  IRMapping values;
  for (OpOperand &operand : op->getOpOperands())
    if (op.payloadUsesValueFromOperand(&operand))
      values.map(op.getMatchingBlockArgument(&operand), read(operand));
  auto get = [&](Value value) { return values.lookupOrDefault(value); };

  for (Operation &scalar : op.getBlock()->without_terminator()) {
    SmallVector<Value> operands =
        llvm::map_to_vector(scalar.getOperands(), get);
    if (auto index = dyn_cast<linalg::IndexOp>(scalar)) {
      values.map(
          index.getResult(),
          access.buildIndex(stage.toLoops.getDimPosition(index.getDim()), at));
    } else if (scalar.getNumRegions() > 0) {
      builder.clone(scalar, values)->walk([&](linalg::IndexOp nested) {
        OpBuilder::InsertionGuard guard(builder);
        builder.setInsertionPoint(builder.getBlock(),
                                  --builder.getInsertionPoint());
        nested.replaceAllUsesWith(access.buildIndex(
            stage.toLoops.getDimPosition(nested.getDim()), at));
        nested.erase();
      });
    } else if (Value total = accumulate(op, &scalar, get)) {
      values.map(scalar.getResult(0), total);
    } else {
      // An integer division must not trap in a lane past the end.
      if (isIntegerDivision(&scalar) && isVector(operands[1]))
        if (Value mask = access.buildMask(at))
          operands[1] = arith::SelectOp::create(
              builder, mask, operands[1],
              arith::ConstantOp::create(
                  builder, builder.getOneAttr(operands[1].getType())));
      values.map(scalar.getResults(), apply(&scalar, operands));
    }
  }
  return llvm::map_to_vector(op.getBlock()->getTerminator()->getOperands(),
                             get);
}

Value TileCode::combine(Operation *combiner, Value start,
                        SmallVector<Value> parts) {
  // With no attributes, as a promise not to overflow held for another order.
  auto join = [&](Value a, Value b) {
    OperationState state(combiner->getLoc(), combiner->getName());
    state.addOperands({a, b});
    state.addTypes(a.getType());
    return builder.create(state)->getResult(0);
  };
  for (size_t next = 0; next + 1 < parts.size(); next += 2)
    parts.push_back(join(parts[next], parts[next + 1]));
  Value rest = parts.back();
  for (int64_t half = cast<VectorType>(rest.getType()).getNumElements() / 2;
       half > 0; half /= 2) {
    auto take = [&](int64_t first) -> Value {
      return vector::ShuffleOp::create(
          builder, rest, rest, llvm::to_vector(llvm::seq(first, first + half)));
    };
    Value low = take(0);
    rest = join(low, take(half));
  }
  return join(start, vector::ExtractOp::create(builder, rest, 0));
}
