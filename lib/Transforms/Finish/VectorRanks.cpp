//===- VectorRanks.cpp - Ops on vectors of several dimensions -------------===//

#include "VectorRanks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

static bool hasRows(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector && vector.getRank() > 1 && !vector.isScalable();
}

static Type getFlatType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return type;
  return VectorType::get(vector.getNumElements(), vector.getElementType());
}

/// Redoes an op that ignores the shape of its vectors on vectors of rank 1.
template <typename OpTy>
static LogicalResult flatten(OpTy op, PatternRewriter &rewriter) {
  if (llvm::none_of(op->getOperandTypes(), hasRows))
    return failure();
  auto reshape = [&](Value value, Type type) -> Value {
    if (value.getType() == type)
      return value;
    return vector::ShapeCastOp::create(rewriter, op.getLoc(), type, value);
  };
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return reshape(operand, getFlatType(operand.getType()));
  });
  Operation *flat =
      clone(rewriter, op,
            llvm::map_to_vector(op->getResultTypes(), getFlatType), operands);
  SmallVector<Value> results;
  for (auto [result, type] :
       llvm::zip_equal(flat->getResults(), op->getResultTypes()))
    results.push_back(reshape(result, type));
  rewriter.replaceOp(op, results);
  return success();
}

/// Returns what `buildFor` gives for the row of `vector` at `index`. If that is
/// dynamic, builds it for every row, and selects.
static Value selectByRow(OpBuilder &builder, Location loc, VectorType vector,
                         OpFoldResult index,
                         function_ref<Value(int64_t)> buildFor) {
  if (std::optional<int64_t> row = getConstantIntValue(index))
    return buildFor(*row);
  Value result = buildFor(0);
  for (int64_t row : llvm::seq<int64_t>(1, vector.getDimSize(0))) {
    Value isRow = arith::CmpIOp::create(
        builder, loc, arith::CmpIPredicate::eq, cast<Value>(index),
        arith::ConstantIndexOp::create(builder, loc, row));
    result =
        arith::SelectOp::create(builder, loc, isRow, buildFor(row), result);
  }
  return result;
}

/// Returns the row of `vector` at `index`.
static Value extractRow(OpBuilder &builder, Location loc,
                        TypedValue<VectorType> vector, OpFoldResult index) {
  return selectByRow(builder, loc, vector.getType(), index, [&](int64_t row) {
    return vector::ExtractOp::create(builder, loc, vector, row);
  });
}

static LogicalResult extractByRow(vector::ExtractOp op,
                                  PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> position = op.getMixedPosition();
  if (!hasRows(op.getSourceVectorType()) ||
      llvm::none_of(
          ArrayRef(position).take_front(op.getSourceVectorType().getRank() - 1),
          llvm::IsaPred<Value>))
    return failure();
  Value result = extractRow(rewriter, op.getLoc(), op.getSource(), position[0]);
  if (position.size() > 1)
    result = vector::ExtractOp::create(rewriter, op.getLoc(), result,
                                       ArrayRef(position).drop_front());
  rewriter.replaceOp(op, result);
  return success();
}

static LogicalResult insertByRow(vector::InsertOp op,
                                 PatternRewriter &rewriter) {
  if (!hasRows(op.getType()) || !op.hasDynamicPosition())
    return failure();
  Location loc = op.getLoc();
  SmallVector<OpFoldResult> position = op.getMixedPosition();
  Value row = op.getValueToStore();
  if (position.size() > 1)
    row = vector::InsertOp::create(
        rewriter, loc, row,
        extractRow(rewriter, loc, op.getDest(), position[0]),
        ArrayRef(position).drop_front());
  rewriter.replaceOp(
      op,
      selectByRow(rewriter, loc, op.getType(), position[0], [&](int64_t at) {
        return vector::InsertOp::create(rewriter, loc, row, op.getDest(), at);
      }));
  return success();
}

void rota::populateVectorRankPatterns(RewritePatternSet &patterns) {
  patterns.add(flatten<arith::AddUIExtendedOp>);
  patterns.add(flatten<arith::MulSIExtendedOp>);
  patterns.add(flatten<arith::MulUIExtendedOp>);
  patterns.add(flatten<math::AbsIOp>);
  patterns.add(flatten<math::CountLeadingZerosOp>);
  patterns.add(flatten<math::CountTrailingZerosOp>);
  patterns.add(flatten<vector::CompressStoreOp>);
  patterns.add(flatten<vector::ExpandLoadOp>);
  patterns.add(extractByRow).add(insertByRow);
}
