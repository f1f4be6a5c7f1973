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

DiagnosedSilenceableFailure WidenInputOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  int64_t number = operands.getNumber(getOperandNumber(), getOperandParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkInput(op, number); }))
    return reportRefusal(*this, results, "widen the input", std::move(refusal));
  return returnPrepared(*this, results, widenInput(rewriter, op, number));
}

void WidenInputOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure TransposeInputOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  int64_t number = operands.getNumber(getOperandNumber(), getOperandParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkTransposeInput(op, number); }))
    return reportRefusal(*this, results, "transpose the input",
                         std::move(refusal));
  return returnPrepared(*this, results, transposeInput(rewriter, op, number));
}

void TransposeInputOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure SplitSumOp::apply(TransformRewriter &rewriter,
                                              TransformResults &results,
                                              TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  int64_t parts = operands.getNumber(getParts(), getPartsParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkSplitSum(op, parts); }))
    return reportRefusal(*this, results, "split the sum", std::move(refusal));
  return returnPrepared(*this, results, splitSum(rewriter, op, parts));
}

void SplitSumOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure GroupTermsOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<LinalgOp>(getTarget(), "one linalg op");
  int64_t terms = operands.getNumber(getTerms(), getTermsParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkGroupTerms(op, terms); }))
    return reportRefusal(*this, results, "group the terms", std::move(refusal));
  return returnPrepared(*this, results, groupTerms(rewriter, op, terms));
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
