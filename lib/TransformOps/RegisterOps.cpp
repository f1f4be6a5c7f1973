//===- RegisterOps.cpp - Ops for registers --------------------------------===//

#include "rota/TransformOps/RegisterOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Registers/RegisterTiles.h"
#include "rota/Transforms/Registers/VectorMath.h"
#include "rota/Transforms/Structured/Operands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/RegisterOps.cpp.inc"

DiagnosedSilenceableFailure TileRegistersOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  RegisterRequest request;
  for (auto [loop, size] :
       llvm::zip_equal(operands.getNumbers(getLoopNumbers(), getLoopParams()),
                       operands.getNumbers(getSizes(), getSizeParams())))
    if (loop != -1) {
      request.loops.push_back(loop);
      request.sizes.push_back(size);
    }
  request.vectorLoop = operands.getNumber(getVectors(), getVectorsParam());
  request.lanes = operands.getNumber(getLanes(), getLanesParam());
  request.prefetched = operands.getNumbers(
      getPrefetch().value_or(ArrayRef<int64_t>()), getPrefetchParams());
  request.distance =
      operands.getNumber(getAhead().value_or(0), getAheadParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkRegisterTiles(op, request); }))
    return reportRefusal(*this, results, "tile for the registers",
                         std::move(refusal));
  tileRegisters(rewriter, op, request);
  return DiagnosedSilenceableFailure::success();
}

void TileRegistersOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult TileRegistersOp::verify() {
  if (getLoopNumbers().size() != getSizes().size())
    return emitOpError("needs one size for each loop");
  return success();
}

static DiagnosedSilenceableFailure returnPrepared(Operation *op,
                                                  TransformResults &results,
                                                  const PreparedOp &prepared) {
  results.set(op->getResult(0), {prepared.op});
  results.set(op->getResult(1), prepared.producers);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure PackPanelsOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  PanelRequest request{
      operands.getNumber(getOperandNumber(), getOperandParam()),
      operands.getNumber(getLoop(), getLoopParam()),
      operands.getNumber(getWidth(), getWidthParam())};
  if (llvm::Error refusal =
          operands.plan([&] { return checkPackPanels(op, request); }))
    return reportRefusal(*this, results, "pack the panels", std::move(refusal));
  return returnPrepared(*this, results, packPanels(rewriter, op, request));
}

void PackPanelsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
/// A rewrite of one linalg op that takes one number.
struct Preparation {
  StringRef request;
  llvm::Error (*check)(LinalgOp, int64_t);
  PreparedOp (*rewrite)(RewriterBase &, LinalgOp, int64_t);

  template <typename Step>
  DiagnosedSilenceableFailure
  apply(Step step, int64_t literal, Value param, TransformRewriter &rewriter,
        TransformResults &results, TransformState &state) const {
    Operands operands(state);
    auto op = operands.getOne<LinalgOp>(step.getTarget(), "one linalg op");
    int64_t number = operands.getNumber(literal, param);
    if (llvm::Error refusal = operands.plan([&] { return check(op, number); }))
      return reportRefusal(step, results, request, std::move(refusal));
    return returnPrepared(step, results, rewrite(rewriter, op, number));
  }
};
} // namespace

DiagnosedSilenceableFailure WidenInputOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  return Preparation{"widen the input", checkInput, widenInput}.apply(
      *this, getOperandNumber(), getOperandParam(), rewriter, results, state);
}

void WidenInputOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure TransposeInputOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  return Preparation{"transpose the input", checkTransposeInput, transposeInput}
      .apply(*this, getOperandNumber(), getOperandParam(), rewriter, results,
             state);
}

void TransposeInputOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure SplitSumOp::apply(TransformRewriter &rewriter,
                                              TransformResults &results,
                                              TransformState &state) {
  return Preparation{"split the sum", checkSplitSum, splitSum}.apply(
      *this, getParts(), getPartsParam(), rewriter, results, state);
}

void SplitSumOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure GroupTermsOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  return Preparation{"group the terms", checkGroupTerms, groupTerms}.apply(
      *this, getTerms(), getTermsParam(), rewriter, results, state);
}

void GroupTermsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

void VectorMathPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateVectorMathPatterns(patterns);
}

namespace {
struct RegisterExtension
    : transform::TransformDialectExtension<RegisterExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RegisterExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<math::MathDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
    declareGeneratedDialect<RotaDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/RegisterOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerRegisterOps(DialectRegistry &registry) {
  registry.addExtensions<RegisterExtension>();
}
