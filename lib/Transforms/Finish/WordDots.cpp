//===- WordDots.cpp - Lowers rota.word_dot --------------------------------===//

#include "WordDots.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Target/Target.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

static Value buildShifts(ImplicitLocOpBuilder &b, WordDotOp op) {
  int64_t bits = 32 / op.getTerms();
  auto getPart = [&](Value word, int64_t part, bool isSigned) -> Value {
    auto number = [&](int64_t value) {
      return createScalarOrSplatConstant(b, b.getLoc(), op.getType(), value);
    };
    word = arith::ShLIOp::create(b, word, number(32 - bits * (part + 1)));
    if (isSigned)
      return arith::ShRSIOp::create(b, word, number(32 - bits));
    return arith::ShRUIOp::create(b, word, number(32 - bits));
  };
  Value sum = op.getSum();
  for (int64_t part : llvm::seq<int64_t>(op.getTerms())) {
    Value left = getPart(op.getLeft(), part, /*isSigned=*/op.getTerms() == 2);
    Value right = getPart(op.getRight(), part, /*isSigned=*/true);
    sum = arith::AddIOp::create(b, sum, arith::MulIOp::create(b, left, right));
  }
  return sum;
}

static Value splitWords(ImplicitLocOpBuilder &b, Value words, int64_t parts) {
  int64_t count = cast<VectorType>(words.getType()).getNumElements() * parts;
  return vector::BitCastOp::create(
      b, VectorType::get(count, b.getIntegerType(32 / parts)), words);
}

static Value buildVnni(ImplicitLocOpBuilder &b, WordDotOp op) {
  int64_t bits = cast<VectorType>(op.getType()).getNumElements() * 32;
  StringAttr name = b.getStringAttr(
      Twine("llvm.x86.avx512.") +
      (op.getTerms() == 4 ? "vpdpbusd." : "vpdpwssd.") + Twine(bits));
  SmallVector<Value> operands = {op.getSum(),
                                 splitWords(b, op.getLeft(), op.getTerms()),
                                 splitWords(b, op.getRight(), op.getTerms())};
  return LLVM::CallIntrinsicOp::create(b, op.getType(), name, operands)
      .getResult(0);
}

/// The form in which LLVM finds a target's instruction for pairs.
static Value buildPairSums(ImplicitLocOpBuilder &b, WordDotOp op) {
  auto widen = [&](Value words) -> Value {
    Value halves = splitWords(b, words, 2);
    return arith::ExtSIOp::create(
        b, cast<VectorType>(halves.getType()).clone(b.getI32Type()), halves);
  };
  Value left = widen(op.getLeft());
  auto products = vector::DeinterleaveOp::create(
      b, arith::MulIOp::create(b, left, widen(op.getRight())));
  return arith::AddIOp::create(
      b, op.getSum(),
      arith::AddIOp::create(b, products.getRes1(), products.getRes2()));
}

namespace {
struct LowerWordDot : OpRewritePattern<WordDotOp> {
  LowerWordDot(MLIRContext *context, const Target &target)
      : OpRewritePattern(context), target(target) {}

  LogicalResult matchAndRewrite(WordDotOp op,
                                PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    auto type = dyn_cast<VectorType>(op.getType());
    int64_t bytes = type && type.getRank() == 1 ? type.getNumElements() * 4 : 0;
    if (target.arch == "x86_64" && target.dotTerms == 4 &&
        llvm::is_contained({16, 32, 64}, bytes) && bytes <= target.vectorBytes)
      rewriter.replaceOp(op, buildVnni(b, op));
    else if (bytes > 0 && op.getTerms() == 2)
      rewriter.replaceOp(op, buildPairSums(b, op));
    else
      rewriter.replaceOp(op, buildShifts(b, op));
    return success();
  }

  Target target;
};
} // namespace

void rota::populateLowerWordDotPatterns(RewritePatternSet &patterns,
                                        const Target &target) {
  patterns.add<LowerWordDot>(patterns.getContext(), target);
}
