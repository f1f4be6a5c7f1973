//===- VectorMasks.cpp - Removes `vector.mask` ----------------------------===//

#include "VectorMasks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;
using vector::CombiningKind;

/// The stock patterns drop a mask that the access has already, and the values
/// that a gather keeps.
template <typename OpTy>
static LogicalResult maskAccess(vector::MaskOp op, PatternRewriter &rewriter) {
  auto access = dyn_cast_or_null<OpTy>(op.getMaskableOp());
  if (!access)
    return failure();
  // To choose between lanes, the mask must be laid out as they are.
  auto transfer = dyn_cast<VectorTransferOpInterface>(*access);
  if (op.hasPassthru() && transfer &&
      !transfer.getPermutationMap().isMinorIdentity())
    return failure();

  Value mask = op.getMask();
  if (access.getMask())
    mask = arith::AndIOp::create(rewriter, op.getLoc(), mask, access.getMask());
  auto masked = cast<OpTy>(rewriter.clone(*access));
  masked.getMaskMutable().assign(mask);
  if (op.hasPassthru())
    rewriter.replaceOpWithNewOp<arith::SelectOp>(
        op, op.getMask(), masked->getResult(0), op.getPassthru());
  else
    rewriter.replaceOp(op, masked);
  return success();
}

static APFloat getNeutralFloat(CombiningKind kind,
                               const llvm::fltSemantics &format) {
  switch (kind) {
  case CombiningKind::ADD:
    return APFloat::getZero(format, /*Negative=*/true);
  case CombiningKind::MUL:
    return APFloat::getOne(format);
  case CombiningKind::MAXIMUMF:
    return APFloat::getInf(format, /*Negative=*/true);
  case CombiningKind::MINIMUMF:
    return APFloat::getInf(format);
  default:
    return APFloat::getQNaN(format);
  }
}

static APInt getNeutralInteger(CombiningKind kind, unsigned width) {
  switch (kind) {
  case CombiningKind::MUL:
    return APInt::getOneBitSet(width, 0);
  case CombiningKind::MAXSI:
    return APInt::getSignedMinValue(width);
  case CombiningKind::MINSI:
    return APInt::getSignedMaxValue(width);
  case CombiningKind::AND:
  case CombiningKind::MINUI:
    return APInt::getAllOnes(width);
  default:
    return APInt::getZero(width);
  }
}

static DenseElementsAttr getNeutralVector(CombiningKind kind, VectorType type) {
  Type element = type.getElementType();
  if (auto real = dyn_cast<FloatType>(element))
    return DenseElementsAttr::get(
        type, getNeutralFloat(kind, real.getFloatSemantics()));
  unsigned width = element.isIndex() ? IndexType::kInternalStorageBitWidth
                                     : element.getIntOrFloatBitWidth();
  return DenseElementsAttr::get(type, getNeutralInteger(kind, width));
}

/// Stock MLIR fills the masked lanes of a maximum with a tiny number, and loses
/// the accumulator when it folds a masked dimension of size 1.
template <typename OpTy>
static LogicalResult maskReduction(vector::MaskOp op,
                                   PatternRewriter &rewriter) {
  auto reduction = dyn_cast_or_null<OpTy>(op.getMaskableOp());
  if (!reduction)
    return failure();
  Value neutral = arith::ConstantOp::create(
      rewriter, op.getLoc(),
      getNeutralVector(reduction.getKind(), reduction.getSourceVectorType()));
  Value source = arith::SelectOp::create(rewriter, op.getLoc(), op.getMask(),
                                         reduction->getOperand(0), neutral);
  auto unmasked = cast<OpTy>(rewriter.clone(*reduction));
  unmasked->setOperand(0, source);
  // The neutral value may be one that the op's flags rule out.
  if constexpr (std::is_same_v<OpTy, vector::ReductionOp>)
    unmasked.setFastmath(arith::bitEnumClear(unmasked.getFastmath(),
                                             arith::FastMathFlags::nnan |
                                                 arith::FastMathFlags::ninf));
  rewriter.replaceOp(op, unmasked);
  return success();
}

void rota::populateVectorMaskPatterns(RewritePatternSet &patterns) {
  patterns.add(maskAccess<vector::GatherOp>);
  patterns.add(maskAccess<vector::TransferReadOp>);
  patterns.add(maskAccess<vector::TransferWriteOp>);
  patterns.add(maskReduction<vector::MultiDimReductionOp>);
  patterns.add(maskReduction<vector::ReductionOp>);
}
