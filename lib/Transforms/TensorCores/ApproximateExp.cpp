//===- ApproximateExp.cpp - exp in two instructions -----------------------===//

#include "ThreadCode.h"
#include "rota/Transforms/TensorCores/Fragments.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <numbers>

using namespace rota;

static LogicalResult approximateExp(math::ExpOp op, PatternRewriter &rewriter) {
  Type type = op.getType();
  if (!isa<Float32Type, Float16Type, BFloat16Type>(type) ||
      !op->getParentOfType<gpu::LaunchOp>())
    return failure();
  ThreadCode code(rewriter, op);
  Value exponent = arith::MulFOp::create(
      code, code.convertFloat(op.getOperand(), code.getF32Type()),
      arith::ConstantOp::create(
          code, code.getF32FloatAttr(std::numbers::log2e_v<float>)));
  auto power = LLVM::CallIntrinsicOp::create(
      code, code.getF32Type(),
      code.getStringAttr("llvm.nvvm.ex2.approx.ftz.f32"), exponent);
  rewriter.replaceOp(op, code.convertFloat(power.getResult(0), type));
  return success();
}

void rota::populateApproximateExpPatterns(RewritePatternSet &patterns) {
  patterns.add(approximateExp);
}
