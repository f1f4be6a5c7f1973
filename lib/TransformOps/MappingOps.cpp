//===- MappingOps.cpp - Ops that map work to a GPU ------------------------===//

#include "rota/TransformOps/MappingOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/GPU/LaunchLoops.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/GPU/ReduceInWarp.h"
#include "rota/Transforms/GPU/SharedMemory.h"
#include "rota/Transforms/GPU/StageOperand.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/MappingOps.cpp.inc"

//===----------------------------------------------------------------------===//
// MapForallOp
//===----------------------------------------------------------------------===//

static std::optional<Worker> parseWorkers(StringRef name) {
  for (Worker worker : {Worker::Cluster, Worker::Block, Worker::Warpgroup,
                        Worker::Warp, Worker::Thread})
    if (getName(worker) == name)
      return worker;
  return std::nullopt;
}

DiagnosedSilenceableFailure MapForallOp::apply(TransformRewriter &rewriter,
                                               TransformResults &results,
                                               TransformState &state) {
  Operands operands(state);
  auto loops = operands.getAll<scf::ForallOp>(getLoops(), "scf.forall ops");
  Worker worker = *parseWorkers(getWorkers());
  if (llvm::Error refusal = operands.checkEach(loops, [&](scf::ForallOp loop) {
        if (loop.getMapping() && getWorker(loop) != worker)
          return refuse(loop.getLoc(),
                        "the loop is already mapped to something else");
        return llvm::Error(llvm::Error::success());
      }))
    return reportRefusal(*this, results, "map the loop", std::move(refusal));
  for (scf::ForallOp loop : loops)
    mapTo(rewriter, loop, worker);
  return DiagnosedSilenceableFailure::success();
}

void MapForallOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

LogicalResult MapForallOp::verify() {
  if (!parseWorkers(getWorkers()))
    return emitOpError() << "maps to clusters, blocks, warpgroups, warps or "
                            "threads, but not to '"
                         << getWorkers() << "'";
  return success();
}

//===----------------------------------------------------------------------===//
// LaunchForallsOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure LaunchForallsOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &results,
                                                   TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();

  Operands operands(state);
  std::optional<int64_t> threads;
  if (getThreads())
    threads = operands.getNumber(*getThreads(), getThreadsParam());
  SetVector<Operation *> scopes(llvm::from_range,
                                state.getPayloadOps(getScope()));
  auto plans = operands.planEach(scopes, [&](Operation *scope) {
    for (Operation *op = scope->getParentOp(); op; op = op->getParentOp())
      if (scopes.contains(op))
        return llvm::Expected<SmallVector<LaunchPlan>>(
            SmallVector<LaunchPlan>());
    return planLaunches(scope, *target, threads);
  });
  if (!plans)
    return reportRefusal(*this, results, "launch the loops", plans.takeError());

  SmallVector<Operation *> launches;
  for (ArrayRef<LaunchPlan> inScope : *plans)
    for (const LaunchPlan &plan : inScope)
      launches.push_back(createLaunch(rewriter, plan, *target));
  results.set(cast<OpResult>(getLaunches()), launches);
  return DiagnosedSilenceableFailure::success();
}

void LaunchForallsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// MapLeftoversOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure MapLeftoversOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  auto scopes = llvm::to_vector(state.getPayloadOps(getScope()));
  for (Operation *scope : scopes)
    if (!isa<ModuleOp, func::FuncOp>(scope))
      return reportRefusal(
          *this, results, "map the leftovers",
          refuse(scope->getLoc(), "the op is neither a function nor a module"));
  for (Operation *scope : scopes)
    mapLeftovers(rewriter, scope);
  return DiagnosedSilenceableFailure::success();
}

void MapLeftoversOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// PlanSharedMemoryOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure
PlanSharedMemoryOp::apply(TransformRewriter &rewriter,
                          TransformResults &results, TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();

  Operands operands(state);
  auto plans = operands.planEach(
      operands.getAll<gpu::LaunchOp>(getLaunches(), "gpu.launch ops"),
      [&](gpu::LaunchOp launch) {
        return planArena(launch, target->sharedBytes);
      });
  if (!plans)
    return reportRefusal(*this, results, "plan shared memory",
                         plans.takeError());

  SmallVector<Attribute> sizes;
  for (const ArenaPlan &plan : *plans) {
    createArena(rewriter, plan);
    sizes.push_back(rewriter.getI64IntegerAttr(plan.bytes));
  }
  results.setParams(cast<OpResult>(getBytes()), sizes);
  return DiagnosedSilenceableFailure::success();
}

void PlanSharedMemoryOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// StageOperandOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure StageOperandOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<linalg::LinalgOp>(getTarget(), "one linalg op");
  int64_t number = operands.getNumber(getOperandNumber(), getOperandParam());
  int64_t gap = operands.getNumber(getGap().value_or(0), getGapParam());
  auto plan = operands.plan([&] { return planStage(op, number, gap); });
  if (!plan)
    return reportRefusal(*this, results, "stage the operand", plan.takeError());
  results.set(cast<OpResult>(getCopy()), {stageOperand(rewriter, *plan)});
  return DiagnosedSilenceableFailure::success();
}

void StageOperandOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// ReduceInWarpOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure ReduceInWarpOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  auto plans = operands.planEach(
      operands.getAll<linalg::LinalgOp>(getReductions(), "linalg ops"),
      planWarpReduction);
  if (!plans)
    return reportRefusal(*this, results, "reduce in a warp", plans.takeError());
  for (const WarpReductionPlan &plan : *plans)
    reduceInWarp(rewriter, plan);
  return DiagnosedSilenceableFailure::success();
}

void ReduceInWarpOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct MappingExtension
    : transform::TransformDialectExtension<MappingExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MappingExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<gpu::GPUDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<NVVM::NVVMDialect>();
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/MappingOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerMappingOps(DialectRegistry &registry) {
  registry.addExtensions<MappingExtension>();
}
