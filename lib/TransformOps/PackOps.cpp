//===- PackOps.cpp - Ops that pack operands -------------------------------===//

#include "rota/TransformOps/PackOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Transforms/CPU/PackOperand.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/PackOps.cpp.inc"

template <typename PackOp>
static llvm::Expected<PackPlan> planFor(PackOp op, TransformState &state) {
  Operands operands(state);
  auto reader =
      operands.getOne<linalg::LinalgOp>(op.getTarget(), "one linalg op");
  auto loop = operands.getOne<scf::ForOp>(op.getLoop(), "one scf.for");
  int64_t number =
      operands.getNumber(op.getOperandNumber(), op.getOperandParam());
  auto layout = operands.getNumbers(op.getLayout(), op.getLayoutParams());
  return operands.plan([&] { return planPack(reader, number, loop, layout); });
}

DiagnosedSilenceableFailure PackOperandOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  llvm::Expected<PackPlan> plan = planFor(*this, state);
  if (!plan)
    return reportRefusal(*this, results, "pack the operand", plan.takeError());

  PackedOperand packed = packOperand(rewriter, *plan);
  results.set(cast<OpResult>(getPacked()), {packed.consumer});
  results.set(cast<OpResult>(getCopy()), {packed.copy});
  results.set(cast<OpResult>(getLoops()), packed.loops);
  return DiagnosedSilenceableFailure::success();
}

void PackOperandOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure PackOnFirstUseOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  llvm::Expected<PackPlan> plan = planFor(*this, state);
  if (llvm::Error refusal =
          plan ? checkFirstIterationReadsAll(*plan) : plan.takeError())
    return reportRefusal(*this, results, "pack the operand",
                         std::move(refusal));

  auto [first, later] = packOnFirstUse(rewriter, *plan);
  results.set(cast<OpResult>(getFirst()), {first});
  results.set(cast<OpResult>(getLater()), {later});
  return DiagnosedSilenceableFailure::success();
}

void PackOnFirstUseOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct PackExtension : transform::TransformDialectExtension<PackExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PackExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/PackOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerPackOps(DialectRegistry &registry) {
  registry.addExtensions<PackExtension>();
}
