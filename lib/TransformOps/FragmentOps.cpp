//===- FragmentOps.cpp - Ops for tensor cores -----------------------------===//

#include "rota/TransformOps/FragmentOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/TensorCores/Fragments.h"
#include "rota/Transforms/TensorCores/TileMoves.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/FragmentOps.cpp.inc"

/// Applies a rewrite of the one launch that is `op`'s first operand.
template <typename Request, typename Check, typename Rewrite>
static DiagnosedSilenceableFailure
rewriteLaunch(Operation *op, StringRef purpose, TransformRewriter &rewriter,
              TransformResults &results, Operands &operands, Request request,
              Check check, Rewrite rewrite) {
  auto launch =
      operands.getOne<gpu::LaunchOp>(op->getOperand(0), "one gpu.launch");
  FailureOr<Target> target = launch ? getTarget(launch) : Target();
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  if (llvm::Error refusal =
          operands.plan([&] { return check(launch, request, *target); }))
    return reportRefusal(op, results, purpose, std::move(refusal));
  rewrite(rewriter, launch, request);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
DistributeFragmentsOp::apply(TransformRewriter &rewriter,
                             TransformResults &results, TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  Operands operands(state);
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), "one scf.forall");
  SmallVector<int64_t> teams = operands.getNumbers(getTeams(), getTeamParams());
  auto plan =
      operands.plan([&]() -> llvm::Expected<std::shared_ptr<FragmentPlan>> {
        if (!target->isGpu() || (getWgmma() && !target->hasWgmma))
          return refuse(loop.getLoc(), getWgmma() ? "the target is not sm_90a"
                                                  : "the target is a CPU");
        return planFragments(loop, {teams[0], teams[1], getWgmma(),
                                    getMayRound(), getMayCopy()});
      });
  if (!plan)
    return reportRefusal(*this, results, "use tensor cores", plan.takeError());
  results.set(cast<OpResult>(getBlocks()),
              {distributeFragments(rewriter, **plan)});
  return DiagnosedSilenceableFailure::success();
}

void DistributeFragmentsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult DistributeFragmentsOp::verify() {
  return verifyListOfOperandsOrIntegers(*this, "team", 2, getTeams(),
                                        getTeamParams());
}

DiagnosedSilenceableFailure PipelineCopiesOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  Operands operands(state);
  return rewriteLaunch(*this, "pipeline the copies", rewriter, results,
                       operands,
                       operands.getNumber(getCount(), getCountParam()),
                       checkCopyPipeline, pipelineCopies);
}

void PipelineCopiesOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

DiagnosedSilenceableFailure PipelineTmaOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  TmaRequest request{
      operands.getNumber(getStages(), getStagesParam()),
      operands.getNumber(getResident().value_or(1), getResidentParam())};
  return rewriteLaunch(*this, "fetch with TMA", rewriter, results, operands,
                       request, checkTmaPipeline, pipelineWithTma);
}

void PipelineTmaOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

DiagnosedSilenceableFailure StoreWithTmaOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  return rewriteLaunch(*this, "store with TMA", rewriter, results, operands,
                       operands.getNumber(getCount(), getCountParam()),
                       checkTmaStores, storeWithTma);
}

void StoreWithTmaOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

void ApproximateMathPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateApproximateMathPatterns(patterns);
}

namespace {
struct FragmentExtension
    : transform::TransformDialectExtension<FragmentExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FragmentExtension)

  void init() {
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<gpu::GPUDialect>();
    declareGeneratedDialect<LLVM::LLVMDialect>();
    declareGeneratedDialect<NVVM::NVVMDialect>();
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<ub::UBDialect>();
    declareGeneratedDialect<vector::VectorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/FragmentOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerFragmentOps(DialectRegistry &registry) {
  registry.addExtensions<FragmentExtension>();
}
