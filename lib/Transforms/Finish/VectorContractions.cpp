//===- VectorContractions.cpp - Contractions of any kind ------------------===//

#include "VectorContractions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Utils/VectorUtils.h"

using namespace rota;

using Loops = SmallVector<int64_t>;

static Loops getLoops(AffineMap map) {
  return llvm::map_to_vector(map.getResults(),
                             [](AffineExpr result) -> int64_t {
                               return cast<AffineDimExpr>(result).getPosition();
                             });
}

/// Returns the loops that `map` leaves out, followed by those that it uses.
static Loops getUnusedLoopsFirst(AffineMap map) {
  Loops loops;
  for (int64_t loop : llvm::seq(map.getNumDims()))
    if (!map.isFunctionOfDim(loop))
      loops.push_back(loop);
  llvm::append_range(loops, getLoops(map));
  return loops;
}

/// Gives `operand`, which `map` indexes, one dimension for each of `order`.
static Value spread(ImplicitLocOpBuilder &builder, Value operand, AffineMap map,
                    const Loops &order, ArrayRef<int64_t> extents) {
  Loops loops = getUnusedLoopsFirst(map);
  Value full = builder.createOrFold<vector::BroadcastOp>(
      VectorType::get(applyPermutation(extents, loops),
                      getElementTypeOrSelf(operand)),
      operand);
  return builder.createOrFold<vector::TransposeOp>(
      full, applyPermutation(invertPermutationVector(loops), order));
}

static bool canWiden(Type from, Type to) {
  if (from == to)
    return true;
  return from.isIntOrFloat() && to.isIntOrFloat() &&
         from.isFloat() == to.isFloat() &&
         from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth();
}

static Value widen(ImplicitLocOpBuilder &builder, Value vector, Type element) {
  VectorType type = cast<VectorType>(vector.getType()).clone(element);
  if (type == vector.getType())
    return vector;
  if (element.isFloat())
    return arith::ExtFOp::create(builder, type, vector);
  return arith::ExtSIOp::create(builder, type, vector);
}

/// The stock patterns do not transpose a mask along with the result.
static bool defeatsStockPatterns(vector::ContractionOp op) {
  AffineMap result = op.getIndexingMapsArray().back();
  return op.isMasked() &&
         (result.getNumDims() != 3 || getLoops(result) != Loops{0, 1});
}

namespace {
/// Multiplies at every point of the iteration space, then reduces.
struct ExpandContraction
    : vector::MaskableOpRewritePattern<vector::ContractionOp> {
  using MaskableOpRewritePattern::MaskableOpRewritePattern;

  FailureOr<Value>
  matchAndRewriteMaskableOp(vector::ContractionOp op,
                            vector::MaskingOpInterface masking,
                            PatternRewriter &rewriter) const override {
    Type element = getElementTypeOrSelf(op.getAcc());
    if (op.getLhsType().isScalable() || op.getRhsType().isScalable() ||
        !canWiden(op.getLhsType().getElementType(), element) ||
        !canWiden(op.getRhsType().getElementType(), element))
      return failure();

    // With the reduced loops first, the others are left in the result's order.
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    Loops order = getUnusedLoopsFirst(maps.back());
    SmallVector<int64_t> extents =
        llvm::to_vector(cast<VectorType>(op.getExpectedMaskType()).getShape());

    ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
    Value lhs = spread(builder, widen(builder, op.getLhs(), element), maps[0],
                       order, extents);
    Value rhs = spread(builder, widen(builder, op.getRhs(), element), maps[1],
                       order, extents);
    Value product = element.isFloat()
                        ? builder.createOrFold<arith::MulFOp>(lhs, rhs)
                        : builder.createOrFold<arith::MulIOp>(lhs, rhs);
    Value mask = masking ? builder.createOrFold<vector::TransposeOp>(
                               masking.getMask(), order)
                         : Value();

    SmallVector<bool> isReduced(order.size() - maps.back().getNumResults(),
                                true);
    isReduced.resize(order.size(), false);
    auto reduction = vector::MultiDimReductionOp::create(
        builder, product, op.getAcc(), isReduced, op.getKind());
    return vector::maskOperation(rewriter, reduction, mask)->getResult(0);
  }
};

struct ExpandMaskedContraction : ExpandContraction {
  using ExpandContraction::ExpandContraction;

  FailureOr<Value>
  matchAndRewriteMaskableOp(vector::ContractionOp op,
                            vector::MaskingOpInterface masking,
                            PatternRewriter &rewriter) const override {
    if (!defeatsStockPatterns(op))
      return failure();
    return ExpandContraction::matchAndRewriteMaskableOp(op, masking, rewriter);
  }
};
} // namespace

void rota::populateVectorContractionPatterns(RewritePatternSet &patterns) {
  // The stock patterns have benefit 1, and give faster code where they apply.
  MLIRContext *context = patterns.getContext();
  patterns.add<ExpandMaskedContraction>(context, /*benefit=*/2);
  patterns.add<ExpandContraction>(context, /*benefit=*/0);
}
