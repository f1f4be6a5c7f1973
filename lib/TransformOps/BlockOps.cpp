//===- BlockOps.cpp - Ops that order blocks -------------------------------===//

#include "rota/TransformOps/BlockOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/GPU/BlockOrder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/BlockOps.cpp.inc"

DiagnosedSilenceableFailure OrderInGroupsOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), "one scf.forall");
  int64_t rows = operands.getNumber(getRows(), getRowsParam());
  if (llvm::Error refusal =
          operands.plan([&] { return checkGroupedOrder(loop, rows); }))
    return reportRefusal(*this, results, "order the loop", std::move(refusal));
  results.set(cast<OpResult>(getFlat()), {orderInGroups(rewriter, loop, rows)});
  return DiagnosedSilenceableFailure::success();
}

void OrderInGroupsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure FormClustersOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();
  Operands operands(state);
  auto loop = operands.getOne<scf::ForallOp>(getLoop(), "one scf.forall");
  int64_t dimension = operands.getNumber(getDimension(), getDimensionParam());
  int64_t size = operands.getNumber(getSize(), getSizeParam());
  if (llvm::Error refusal = operands.plan(
          [&] { return checkClusterLoop(loop, dimension, size, *target); }))
    return reportRefusal(*this, results, "form clusters", std::move(refusal));
  results.set(cast<OpResult>(getClusters()),
              {formClusters(rewriter, loop, dimension, size)});
  return DiagnosedSilenceableFailure::success();
}

void FormClustersOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure PersistBlocksOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  Operands operands(state);
  auto launch = operands.getOne<gpu::LaunchOp>(getLaunch(), "one gpu.launch");
  Persistence persistence{operands.getNumber(getBlocks(), getBlocksParam()),
                          getPerMultiprocessor()};
  if (llvm::Error refusal =
          operands.plan([&] { return checkPersistence(launch, persistence); }))
    return reportRefusal(*this, results, "keep the blocks", std::move(refusal));
  makePersistent(rewriter, launch, persistence);
  return DiagnosedSilenceableFailure::success();
}

void PersistBlocksOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

namespace {
struct BlockExtension : transform::TransformDialectExtension<BlockExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BlockExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<gpu::GPUDialect>();
    declareGeneratedDialect<RotaDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/BlockOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerBlockOps(DialectRegistry &registry) {
  registry.addExtensions<BlockExtension>();
}
