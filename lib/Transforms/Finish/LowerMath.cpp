//===- LowerMath.cpp - The math ops that LLVM lacks -----------------------===//

#include "WordDots.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace rota {
#define GEN_PASS_DEF_LOWERMATHPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

using FloatConstant = APFloat (*)(const llvm::fltSemantics &, bool negative);

static Value compareMagnitude(OpBuilder &builder, Value value,
                              arith::CmpFPredicate predicate,
                              FloatConstant getLimit) {
  Location loc = value.getLoc();
  auto type = cast<FloatType>(getElementTypeOrSelf(value));
  Value limit = createScalarOrSplatConstant(
      builder, loc, value.getType(), getLimit(type.getFloatSemantics(), false));
  Value magnitude = math::AbsFOp::create(builder, loc, value);
  return arith::CmpFOp::create(builder, loc, predicate, magnitude, limit);
}

/// Expands a test that compares a magnitude with infinity.
template <typename OpTy, arith::CmpFPredicate Predicate>
static LogicalResult expandClassTest(OpTy op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, compareMagnitude(rewriter, op.getOperand(), Predicate,
                                          APFloat::getInf));
  return success();
}

static LogicalResult expandIsNormal(math::IsNormalOp op,
                                    PatternRewriter &rewriter) {
  Value isFinite = compareMagnitude(rewriter, op.getOperand(),
                                    arith::CmpFPredicate::OLT, APFloat::getInf);
  Value isLarge =
      compareMagnitude(rewriter, op.getOperand(), arith::CmpFPredicate::OGE,
                       APFloat::getSmallestNormalized);
  rewriter.replaceOpWithNewOp<arith::AndIOp>(op, isFinite, isLarge);
  return success();
}

/// The stock expansion swaps the bounds.
static LogicalResult expandClamp(math::ClampFOp op, PatternRewriter &rewriter) {
  Value capped = arith::MinimumFOp::create(rewriter, op.getLoc(), op.getValue(),
                                           op.getMax(), op.getFastmath());
  rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, capped, op.getMin(),
                                                 op.getFastmath());
  return success();
}

/// LLVM 22 vectorizes a short loop of `maxnum` or `minnum`, and loses its rest.
template <typename OpTy, arith::CmpFPredicate Wins>
static LogicalResult expandExtreme(OpTy op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value left = op.getLhs(), right = op.getRhs();
  Value wins = arith::CmpFOp::create(b, Wins, left, right);
  Value isAlone =
      arith::CmpFOp::create(b, arith::CmpFPredicate::UNO, right, right);
  rewriter.replaceOpWithNewOp<arith::SelectOp>(
      op, arith::OrIOp::create(b, wins, isAlone), left, right);
  return success();
}

static LogicalResult expandSincos(math::SincosOp op,
                                  PatternRewriter &rewriter) {
  Value sin = math::SinOp::create(rewriter, op.getLoc(), op.getOperand(),
                                  op.getFastmath());
  Value cos = math::CosOp::create(rewriter, op.getLoc(), op.getOperand(),
                                  op.getFastmath());
  rewriter.replaceOp(op, {sin, cos});
  return success();
}

/// Applies a unary op to each element of a vector. The stock pattern for this
/// mishandles rank 0, and is not there for `erfc`.
template <typename OpTy>
static LogicalResult scalarize(OpTy op, PatternRewriter &rewriter) {
  auto type = dyn_cast<VectorType>(op.getType());
  if (!type || type.isScalable())
    return failure();
  auto elements =
      vector::ToElementsOp::create(rewriter, op.getLoc(), op.getOperand());
  auto results =
      llvm::map_to_vector(elements.getResults(), [&](Value element) -> Value {
        return OpTy::create(rewriter, op.getLoc(), element);
      });
  rewriter.replaceOpWithNewOp<vector::FromElementsOp>(op, type, results);
  return success();
}

template <typename... OpTys>
static void sendToLibm(ConversionTarget &target, RewritePatternSet &patterns) {
  target.addIllegalOp<OpTys...>();
  (patterns.add(scalarize<OpTys>, /*benefit=*/2), ...);
}

namespace {
struct LowerMath : rota::impl::LowerMathPassBase<LowerMath> {
  using Base::Base;

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    RewritePatternSet patterns(&getContext());

    // The LLVM conversion has `expm1` and `log1p`, but loses small arguments.
    if (usesLibm) {
      populateMathToLibmConversionPatterns(patterns);
      sendToLibm<math::AcoshOp, math::AsinhOp, math::AtanhOp, math::CbrtOp,
                 math::ErfOp, math::ErfcOp, math::ExpM1Op, math::Log1pOp>(
          target, patterns);
      target.addDynamicallyLegalOp<arith::MaxNumFOp, arith::MinNumFOp>(
          [](Operation *op) {
            return isa<VectorType>(op->getResultTypes()[0]);
          });
      patterns.add(expandExtreme<arith::MaxNumFOp, arith::CmpFPredicate::OGT>);
      patterns.add(expandExtreme<arith::MinNumFOp, arith::CmpFPredicate::OLT>);
    }

    // It lacks these, or takes them on vectors of rank 1 only.
    target.addIllegalOp<math::ClampFOp, math::IsFiniteOp, math::IsInfOp,
                        math::IsNaNOp, math::IsNormalOp, math::SincosOp>();
    patterns.add(expandClassTest<math::IsFiniteOp, arith::CmpFPredicate::OLT>);
    patterns.add(expandClassTest<math::IsInfOp, arith::CmpFPredicate::OEQ>);
    patterns.add(expandClassTest<math::IsNaNOp, arith::CmpFPredicate::UNO>);
    patterns.add(expandClamp).add(expandIsNormal).add(expandSincos);

    target.addIllegalOp<WordDotOp>();
    populateLowerWordDotPatterns(patterns,
                                 getTarget(getOperation()).value_or(Target()));

    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
