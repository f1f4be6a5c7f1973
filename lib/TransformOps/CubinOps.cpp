//===- CubinOps.cpp - Ops that turn launches into cubins ------------------===//

#include "rota/TransformOps/CubinOps.h"

#include "Rewriting.h"
#include "rota/Transforms/Device/AttachCubin.h"
#include "rota/Transforms/Device/OutlineLaunches.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/CubinOps.cpp.inc"

DiagnosedSilenceableFailure
OutlineLaunchesOp::apply(TransformRewriter &rewriter, TransformResults &results,
                         TransformState &state) {
  Operands operands(state);
  auto launches =
      operands.getAll<gpu::LaunchOp>(getLaunches(), "gpu.launch ops");
  llvm::Expected<OutlinePlan> plan =
      operands.plan([&]() -> llvm::Expected<OutlinePlan> {
        return launches.empty() ? OutlinePlan() : planOutlining(launches);
      });
  if (!plan)
    return reportRefusal(*this, results, "outline the launch",
                         plan.takeError());
  if (launches.empty()) {
    results.setRemainingToEmpty(*this);
    return DiagnosedSilenceableFailure::success();
  }
  OutlinedKernels outlined = outlineLaunches(rewriter, *plan);
  results.set(cast<OpResult>(getModule()), {outlined.module});
  results.set(cast<OpResult>(getKernels()), outlined.functions);
  results.set(cast<OpResult>(getCalls()), outlined.calls);
  return DiagnosedSilenceableFailure::success();
}

void OutlineLaunchesOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

DiagnosedSilenceableFailure AttachCubinOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  auto modules =
      operands.getAll<gpu::GPUModuleOp>(getModules(), "gpu.module ops");
  SmallVector<CubinPlan> plans;
  if (llvm::Error refusal =
          operands.checkEach(modules, [&](gpu::GPUModuleOp module) {
            return planCubin(module).moveInto(plans.emplace_back());
          }))
    return reportRefusal(*this, results, "make a cubin", std::move(refusal));

  SmallVector<Operation *> binaries;
  for (const CubinPlan &plan : plans) {
    binaries.push_back(attachCubin(rewriter, plan));
    for (const std::string &warning : plan.warnings)
      mlir::emitWarning(binaries.back()->getLoc(), warning);
  }
  results.set(cast<OpResult>(getBinaries()), binaries);
  auto setFigure = [&](Value param, int64_t CubinPlan::*figure) {
    results.setParams(
        cast<OpResult>(param),
        llvm::map_to_vector(plans, [&](const CubinPlan &plan) -> Attribute {
          return rewriter.getI64IntegerAttr(plan.*figure);
        }));
  };
  setFigure(getRegisters(), &CubinPlan::registers);
  setFigure(getSpillBytes(), &CubinPlan::spillBytes);
  setFigure(getSharedBytes(), &CubinPlan::sharedBytes);
  return DiagnosedSilenceableFailure::success();
}

void AttachCubinOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct CubinExtension : transform::TransformDialectExtension<CubinExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CubinExtension)

  void init() {
    declareGeneratedDialect<gpu::GPUDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/CubinOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerCubinOps(DialectRegistry &registry) {
  registry.addExtensions<CubinExtension>();
}
