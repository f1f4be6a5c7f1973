//===- SoftmaxOps.cpp - Ops on softmax ------------------------------------===//

#include "rota/TransformOps/SoftmaxOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Transforms/Structured/Softmax.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/SoftmaxOps.cpp.inc"

void RaiseSoftmaxPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateRaiseSoftmaxPatterns(patterns);
}

DiagnosedSilenceableFailure ExpandSoftmaxOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  auto ops =
      operands.getAll<linalg::SoftmaxOp>(getTargets(), "linalg.softmax ops");
  if (llvm::Error refusal = operands.checkEach(ops, checkSoftmax))
    return reportRefusal(*this, results, "expand the softmax",
                         std::move(refusal));
  auto expanded = llvm::map_to_vector(
      ops, [&](linalg::SoftmaxOp op) { return expandSoftmax(rewriter, op); });
  for (OpResult handle : getOperation()->getResults())
    results.set(handle,
                llvm::map_range(expanded, [&](const SoftmaxSteps &steps) {
                  return steps[handle.getResultNumber()];
                }));
  return DiagnosedSilenceableFailure::success();
}

void ExpandSoftmaxOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure MatchScoresOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  auto ops = llvm::to_vector(state.getPayloadOps(getTargets()));
  auto attentions = Operands(state).planEach(ops, matchAttention);
  if (!attentions)
    return reportRefusal(*this, results, "match the scores",
                         attentions.takeError());
  SmallVector<Operation *> scores;
  for (const Attention &attention : *attentions)
    llvm::append_range(scores, findScoreOps(attention));
  results.set(cast<OpResult>(getScores()), scores);
  return DiagnosedSilenceableFailure::success();
}

void MatchScoresOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

DiagnosedSilenceableFailure OnlineSoftmaxOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  Operation *op = operands.getOne(getTarget(), "one contraction");
  int64_t block = operands.getNumber(getBlock(), getBlockParam());
  int64_t along = operands.getNumber(getAlong().value_or(-1), getAlongParam());
  llvm::Expected<Attention> attention =
      operands.plan([&] { return matchAttention(op); });
  if (llvm::Error refusal = attention
                                ? checkOnlineSoftmax(*attention, block, along)
                                : attention.takeError())
    return reportRefusal(*this, results, "make the softmax online",
                         std::move(refusal));
  results.set(cast<OpResult>(getLoop()),
              {makeSoftmaxOnline(rewriter, *attention, block, along)});
  return DiagnosedSilenceableFailure::success();
}

void OnlineSoftmaxOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct SoftmaxExtension
    : transform::TransformDialectExtension<SoftmaxExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SoftmaxExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<math::MathDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/SoftmaxOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerSoftmaxOps(DialectRegistry &registry) {
  registry.addExtensions<SoftmaxExtension>();
}
