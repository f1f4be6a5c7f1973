//===- ForallOps.cpp - Fusing and hoisting foralls ------------------------===//

#include "rota/TransformOps/ForallOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Forall/FuseAndHoist.h"
#include "rota/Transforms/Forall/Fusion.h"
#include "rota/Transforms/Indices/MergeIndices.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/ForallOps.cpp.inc"

static constexpr llvm::StringLiteral kOneLoop = "one scf.forall";

/// Plans for the target of `loop`, edits, and returns the loop that is left.
static DiagnosedSilenceableFailure
applyEdit(Operation *op, TransformRewriter &rewriter, TransformResults &results,
          Operands &operands, scf::ForallOp loop, StringRef request,
          function_ref<llvm::Expected<ForallEdit>(FusionBudget &)> plan) {
  if (llvm::Error refusal = operands.takeRefusal())
    return reportRefusal(op, results, request, std::move(refusal));
  FailureOr<Target> target = getTarget(loop);
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  FusionBudget budget(*target, /*maxRecompute=*/0);
  llvm::Expected<ForallEdit> edit = plan(budget);
  if (!edit)
    return reportRefusal(op, results, request, edit.takeError());
  loop = (*edit)(rewriter);
  cleanUpAfterEdits(rewriter, loop);
  results.set(op->getResult(0), {loop.getOperation()});
  return DiagnosedSilenceableFailure::success();
}

static void consumesOperands(Operation *op, Effects &effects) {
  transform::consumesHandle(op->getOpOperands(), effects);
  transform::producesHandle(op->getOpResults(), effects);
  transform::modifiesPayload(effects);
}

DiagnosedSilenceableFailure FuseForallOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto producer = operands.getOne<scf::ForallOp>(getProducer(), kOneLoop);
  auto consumer = operands.getOne<scf::ForallOp>(getConsumer(), kOneLoop);
  return applyEdit(*this, rewriter, results, operands, consumer,
                   "fuse the loops", [&](FusionBudget &budget) {
                     return planForallFusion(producer, consumer, budget);
                   });
}

void FuseForallOp::getEffects(Effects &effects) {
  consumesOperands(*this, effects);
}

DiagnosedSilenceableFailure HoistForallOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), kOneLoop);
  return applyEdit(
      *this, rewriter, results, operands, loop,
      "hoist the forall out of the serial loop",
      [&](FusionBudget &budget) { return planHoist(loop, budget); });
}

void HoistForallOp::getEffects(Effects &effects) {
  consumesOperands(*this, effects);
}

DiagnosedSilenceableFailure FuseProducerOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  Operation *producer = operands.getOne(getProducer(), "one op");
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), kOneLoop);
  return applyEdit(*this, rewriter, results, operands, loop,
                   "fuse the producer", [&](FusionBudget &budget) {
                     return planProducerFusion(producer, loop, budget);
                   });
}

void FuseProducerOp::getEffects(Effects &effects) {
  consumesOperands(*this, effects);
}

DiagnosedSilenceableFailure FuseConsumerOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  Operation *consumer = operands.getOne(getConsumer(), "one op");
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), kOneLoop);
  return applyEdit(*this, rewriter, results, operands, loop,
                   "fuse the consumer", [&](FusionBudget &budget) {
                     return planConsumerFusion(loop, consumer, budget);
                   });
}

void FuseConsumerOp::getEffects(Effects &effects) {
  consumesOperands(*this, effects);
}

DiagnosedSilenceableFailure MergeLanesOp::apply(TransformRewriter &rewriter,
                                                TransformResults &results,
                                                TransformState &state) {
  Operands operands(state);
  auto warps = operands.getOne<scf::ForallOp>(getWarps(), kOneLoop);
  return applyEdit(*this, rewriter, results, operands, warps,
                   "merge the warps and lanes",
                   [&](FusionBudget &) { return planLaneMerge(warps); });
}

void MergeLanesOp::getEffects(Effects &effects) {
  consumesOperands(*this, effects);
}

DiagnosedSilenceableFailure FuseAndHoistOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  FuseAndHoistOptions options{
      llvm::to_vector(getSkip().getAsValueRange<StringAttr>()),
      operands.getNumber(getMaxRecompute(), getMaxRecomputeParam()),
      operands.getNumber(getExplain(), getExplainParam()) != 0};
  if (llvm::Error refusal =
          operands.plan([&] { return checkOptions(getLoc(), options); }))
    return reportRefusal(*this, results, "fuse and hoist", std::move(refusal));
  // The range skips a scope that the rewrite of another has erased.
  for (Operation *scope : state.getPayloadOps(getTarget())) {
    FailureOr<Target> target = rota::getTarget(scope);
    if (failed(target))
      return DiagnosedSilenceableFailure::definiteFailure();
    fuseAndHoist(rewriter, scope, *target, options);
  }
  return DiagnosedSilenceableFailure::success();
}

void FuseAndHoistOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

DiagnosedSilenceableFailure MergeIndicesOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &,
                                                  TransformState &state) {
  for (Operation *scope : state.getPayloadOps(getTarget()))
    mergeIndices(rewriter, scope);
  return DiagnosedSilenceableFailure::success();
}

void MergeIndicesOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

namespace {
struct ForallExtension : transform::TransformDialectExtension<ForallExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ForallExtension)

  void init() {
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/ForallOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerForallOps(DialectRegistry &registry) {
  registry.addExtensions<ForallExtension>();
}
