//===- StructureOps.cpp - Ops that undo splits ----------------------------===//

#include "rota/TransformOps/StructureOps.h"

#include "Rewriting.h"
#include "rota/Transforms/Finish/Globals.h"
#include "rota/Transforms/Structured/Normalize.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/StructureOps.cpp.inc"

void DropUnitDimsPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateDropUnitDimsPatterns(patterns);
}

void FoldGlobalsPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateFoldGlobalsPatterns(patterns);
}

void MoveReshapesPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateMoveReshapesPatterns(patterns);
}

void FuseElementwisePatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateFuseElementwisePatterns(patterns);
}

DiagnosedSilenceableFailure AbsorbMovesOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  auto ops = operands.getAll<LinalgOp>(getTargets(), "linalg ops");
  if (llvm::Error refusal = operands.checkEach(ops, [](LinalgOp op) {
        return onlyMoves(op)
                   ? refuse(op.getLoc(), "the op is a move itself",
                            "combine_source_layouts folds such chains")
                   : checkLoops(op, {});
      }))
    return reportRefusal(*this, results, "absorb the moves",
                         std::move(refusal));
  for (LinalgOp &op : ops)
    op = absorbMoves(rewriter, op);
  results.set(cast<OpResult>(getRewritten()), ops);
  return DiagnosedSilenceableFailure::success();
}

void AbsorbMovesOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure MergeLoopsOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto ops = operands.getAll<LinalgOp>(getTargets(), "linalg ops");
  if (llvm::Error refusal = operands.checkEach(
          ops, [](LinalgOp op) { return checkLoops(op, {}); }))
    return reportRefusal(*this, results, "merge the loops", std::move(refusal));
  for (LinalgOp &op : ops)
    op = mergeLoops(rewriter, op);
  results.set(cast<OpResult>(getRewritten()), ops);
  return DiagnosedSilenceableFailure::success();
}

void MergeLoopsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct StructureExtension
    : transform::TransformDialectExtension<StructureExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StructureExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/StructureOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerStructureOps(DialectRegistry &registry) {
  registry.addExtensions<StructureExtension>();
}
