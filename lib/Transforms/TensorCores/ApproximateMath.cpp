//===- ApproximateMath.cpp - Math on ex2.approx ---------------------------===//

#include "ThreadCode.h"
#include "rota/Transforms/TensorCores/Fragments.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <numbers>

using namespace rota;

static Value buildFloat(ThreadCode &code, float number) {
  return arith::ConstantOp::create(code, code.getF32FloatAttr(number));
}

static Value buildPowerOfTwo(ThreadCode &code, Value exponent) {
  return LLVM::CallIntrinsicOp::create(
             code, code.getF32Type(),
             code.getStringAttr("llvm.nvvm.ex2.approx.ftz.f32"), exponent)
      .getResult(0);
}

static Value buildExp(ThreadCode &code, Value x) {
  return buildPowerOfTwo(
      code, arith::MulFOp::create(
                code, x, buildFloat(code, std::numbers::log2e_v<float>)));
}

/// erf(|x|) = 1 - 2^p(|x|). The polynomial minimizes the largest error up to 4,
/// and falls from there on, so its argument needs no limit.
static Value buildErf(ThreadCode &code, Value x) {
  Value size = math::AbsFOp::create(code, x);
  Value sum = buildFloat(code, -0.00294415777F);
  for (float factor :
       {0.0295900422F, -0.148665629F, -0.918509365F, -1.62788901F})
    sum = math::FmaOp::create(code, sum, size, buildFloat(code, factor));
  Value rest = buildPowerOfTwo(code, arith::MulFOp::create(code, sum, size));
  Value far = math::CopySignOp::create(
      code, arith::SubFOp::create(code, buildFloat(code, 1), rest), x);
  // Near 0 that difference cancels, and the tangent is better.
  Value near = arith::MulFOp::create(
      code, x, buildFloat(code, 2 * std::numbers::inv_sqrtpi_v<float>));
  Value isNear = arith::CmpFOp::create(code, arith::CmpFPredicate::OLT, size,
                                       buildFloat(code, 0x1p-7F));
  return code(isNear).choose(near, far);
}

template <typename OpType, Value (*Build)(ThreadCode &, Value)>
static LogicalResult approximate(OpType op, PatternRewriter &rewriter) {
  Type type = op.getType();
  if (!isa<Float32Type, Float16Type, BFloat16Type>(type) ||
      !op->template getParentOfType<gpu::LaunchOp>())
    return failure();
  ThreadCode code(rewriter, op);
  Value x = code.convertFloat(op.getOperand(), code.getF32Type());
  rewriter.replaceOp(op, code.convertFloat(Build(code, x), type));
  return success();
}

void rota::populateApproximateMathPatterns(RewritePatternSet &patterns) {
  patterns.add(approximate<math::ExpOp, buildExp>);
  patterns.add(approximate<math::ErfOp, buildErf>);
}
