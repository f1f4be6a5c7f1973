//===- VectorOps.cpp - Ops on vector code ---------------------------------===//

#include "rota/TransformOps/VectorOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/CPU/UnrollVectors.h"
#include "rota/Transforms/CPU/VectorPatterns.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/VectorOps.cpp.inc"

DiagnosedSilenceableFailure UnrollVectorsOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();

  Operands operands(state);
  std::optional<int64_t> lanes;
  if (getLanes())
    lanes = operands.getNumber(*getLanes(), getLanesParam());
  auto getLanesIn = [&](Operation *scope) {
    return lanes ? *lanes : getNativeLanes(scope, target->vectorBytes);
  };
  auto scopes = llvm::to_vector(state.getPayloadOps(getScope()));
  if (llvm::Error refusal = operands.checkEach(scopes, [&](Operation *scope) {
        return checkUnrollVectors(scope, getLanesIn(scope));
      }))
    return reportRefusal(*this, results, "unroll the vectors",
                         std::move(refusal));

  // Unrolling one scope may replace another, which the handle then follows.
  for (Operation *scope : state.getPayloadOps(getScope()))
    unrollVectors(rewriter, scope, getLanesIn(scope));
  return DiagnosedSilenceableFailure::success();
}

void UnrollVectorsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

void SimplifyTransfersPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateSimplifyTransfersPatterns(patterns);
}

void FuseMultiplyAddPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateFuseMultiplyAddPatterns(patterns);
}

namespace {
struct VectorExtension : transform::TransformDialectExtension<VectorExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(VectorExtension)

  void init() {
    declareGeneratedDialect<memref::MemRefDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<ub::UBDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/VectorOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerVectorOps(DialectRegistry &registry) {
  registry.addExtensions<VectorExtension>();
}
