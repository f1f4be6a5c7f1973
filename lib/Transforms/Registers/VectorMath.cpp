//===- VectorMath.cpp - Functions on vectors ------------------------------===//
//
// Each function is computed in f32. The coefficients are minimax fits of the
// relative error, from the lowest power up. A comparison with NaN is false, and
// the selects are written so that NaN then passes through.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Registers/VectorMath.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <numbers>

using namespace rota;

/// Their sum is log 2, and a small integer times the first is exact.
static constexpr float kLog2High = 0.693359375F, kLog2Low = -2.12194440e-4F;
static constexpr int32_t kMantissaBits = 23;

namespace {
class Approximator {
public:
  Approximator(OpBuilder &builder, Location loc, VectorType shape)
      : b(loc, builder), floats(shape.clone(builder.getF32Type())),
        words(shape.clone(builder.getI32Type())) {}

  Value exp(Value x);
  Value log(Value x);
  Value tanh(Value x);
  Value erf(Value x);

private:
  using enum arith::CmpFPredicate;

  Value number(float value) {
    return arith::ConstantOp::create(b, DenseElementsAttr::get(floats, value));
  }
  Value word(int32_t value) {
    return arith::ConstantOp::create(b, DenseElementsAttr::get(words, value));
  }
  Value multiplyAdd(Value x, Value y, Value z) {
    return vector::FMAOp::create(b, x, y, z);
  }
  /// `then` where `x` stands to `bound` as `predicate` says.
  Value choose(Value x, arith::CmpFPredicate predicate, float bound, Value then,
               Value otherwise) {
    return arith::SelectOp::create(
        b, arith::CmpFOp::create(b, predicate, x, number(bound)), then,
        otherwise);
  }
  Value polynomial(Value x, ArrayRef<float> coefficients);
  /// `x p(x²) / q(x²)`, which is ±1 from `limit` on.
  Value sigmoidal(Value x, float limit, ArrayRef<float> p, ArrayRef<float> q);

  ImplicitLocOpBuilder b;
  VectorType floats, words;
};
} // namespace

Value Approximator::polynomial(Value x, ArrayRef<float> coefficients) {
  Value sum = number(coefficients.back());
  for (float coefficient : llvm::reverse(coefficients.drop_back()))
    sum = multiplyAdd(sum, x, number(coefficient));
  return sum;
}

/// `2^n exp(r)` with `0 <= r < log 2`. At the bounds, the bits of `2^n` are
/// those of 0 and of infinity.
Value Approximator::exp(Value x) {
  x = choose(x, OLT, -88, number(-88), x);
  x = choose(x, OGT, 89, number(89), x);
  Value n = math::FloorOp::create(
      b, arith::MulFOp::create(b, x, number(std::numbers::log2e_v<float>)));
  Value r = multiplyAdd(n, number(-kLog2High), x);
  r = multiplyAdd(n, number(-kLog2Low), r);
  // The sum has the biased exponent in its lowest bits.
  Value exponent = arith::BitcastOp::create(
      b, words, arith::AddFOp::create(b, n, number(0x1p23F + 127)));
  Value scale = arith::BitcastOp::create(
      b, floats, arith::ShLIOp::create(b, exponent, word(kMantissaBits)));
  return arith::MulFOp::create(
      b, scale,
      polynomial(r, {1, 1.00000596F, 0.499870837F, 0.167554915F, 0.0390626267F,
                     0.0116693797F}));
}

/// `n log 2 + log(1 + f)`, with `1 + f` between the roots of 1/2 and of 2.
Value Approximator::log(Value x) {
  constexpr float kLeastNormal = std::numeric_limits<float>::min();
  Value normal = choose(x, OLT, kLeastNormal,
                        arith::MulFOp::create(b, x, number(0x1p23F)), x);
  Value bits = arith::BitcastOp::create(b, words, normal);
  Value power = arith::ShRSIOp::create(
      b,
      arith::SubIOp::create(
          b, bits,
          word(std::bit_cast<int32_t>(std::numbers::sqrt2_v<float> / 2))),
      word(kMantissaBits));
  bits = arith::SubIOp::create(
      b, bits, arith::ShLIOp::create(b, power, word(kMantissaBits)));
  Value f = arith::SubFOp::create(b, arith::BitcastOp::create(b, floats, bits),
                                  number(1));
  Value n = arith::SIToFPOp::create(b, floats, power);
  n = arith::SubFOp::create(
      b, n, choose(x, OLT, kLeastNormal, number(kMantissaBits), number(0)));

  Value series = polynomial(f, {-0.5F, 0.333333313F, -0.250008225F,
                                0.200012267F, -0.16623354F, 0.142017573F,
                                -0.131602213F, 0.127616063F, -0.0763442591F});
  Value sum = multiplyAdd(arith::MulFOp::create(b, f, f), series, f);
  sum = multiplyAdd(n, number(kLog2Low), sum);
  sum = multiplyAdd(n, number(kLog2High), sum);
  sum = choose(x, OLT, INFINITY, sum, x);
  sum = choose(x, OEQ, 0, number(-INFINITY), sum);
  return choose(x, OLT, 0, number(NAN), sum);
}

Value Approximator::sigmoidal(Value x, float limit, ArrayRef<float> p,
                              ArrayRef<float> q) {
  Value size = math::AbsFOp::create(b, x);
  Value square = arith::MulFOp::create(b, x, x);
  Value above = arith::MulFOp::create(b, size, polynomial(square, p));
  Value ratio = arith::DivFOp::create(b, above, polynomial(square, q));
  ratio = choose(ratio, OGT, 1, number(1), ratio);
  return math::CopySignOp::create(b, choose(size, OGE, limit, number(1), ratio),
                                  x);
}

Value Approximator::tanh(Value x) {
  return sigmoidal(
      x, 9.02F,
      {1, 0.133797184F, 0.00349403522F, 2.05834895e-05F, 1.33190783e-08F},
      {1, 0.467130333F, 0.0258710757F, 0.000328309368F, 7.76202285e-07F});
}

Value Approximator::erf(Value x) {
  return sigmoidal(x, 3.92F,
                   {1.12837911F, 0.190407172F, 0.0527488142F, 0.00376564707F,
                    0.000284883397F, 2.05008178e-06F},
                   {1, 0.502076685F, 0.114109404F, 0.0149692772F,
                    0.00116254285F, 3.80916936e-05F});
}

template <typename OpType, Value (Approximator::*Function)(Value)>
static LogicalResult approximate(OpType op, PatternRewriter &rewriter) {
  auto type = dyn_cast<VectorType>(op.getType());
  if (!type || type.getElementTypeBitWidth() > 32)
    return rewriter.notifyMatchFailure(op, "not on vectors of up to 32 bits");
  Approximator approximator(rewriter, op.getLoc(), type);
  if (type.getElementType().isF32()) {
    rewriter.replaceOp(op, (approximator.*Function)(op.getOperand()));
    return success();
  }
  Value wide =
      arith::ExtFOp::create(rewriter, op.getLoc(),
                            type.clone(rewriter.getF32Type()), op.getOperand());
  rewriter.replaceOpWithNewOp<arith::TruncFOp>(op, type,
                                               (approximator.*Function)(wide));
  return success();
}

void rota::populateVectorMathPatterns(RewritePatternSet &patterns) {
  patterns.add(approximate<math::ExpOp, &Approximator::exp>);
  patterns.add(approximate<math::LogOp, &Approximator::log>);
  patterns.add(approximate<math::TanhOp, &Approximator::tanh>);
  patterns.add(approximate<math::ErfOp, &Approximator::erf>);
  populateMathAlgebraicSimplificationPatterns(patterns);
}
