//===- Team.cpp - Threads that work together ------------------------------===//

#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace rota;

static constexpr int64_t kWarpSize = 32;

int64_t rota::getThreadCount(Worker worker) {
  if (worker == Worker::Warpgroup)
    return 4 * kWarpSize;
  return worker == Worker::Warp ? kWarpSize : 1;
}

OpFoldResult Team::createIndex(OpBuilder &builder, Location loc) const {
  if (threads == blockThreads)
    return builder.getIndexAttr(0);
  return affine::makeComposedFoldedAffineApply(
      builder, loc, builder.getAffineDimExpr(0).floorDiv(threads),
      {threadInBlock});
}

OpFoldResult Team::createPartIndex(OpBuilder &builder, Location loc,
                                   int64_t size) const {
  AffineExpr thread = builder.getAffineDimExpr(0);
  if (threads != blockThreads)
    thread = thread % threads;
  return affine::makeComposedFoldedAffineApply(
      builder, loc, thread.floorDiv(size), {threadInBlock});
}

void Team::createBarrier(OpBuilder &builder, Location loc) const {
  ImplicitLocOpBuilder b(loc, builder);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(b, value, /*width=*/32);
  };
  if (kind == Worker::Cluster) {
    NVVM::ClusterArriveOp::create(b, /*aligned=*/UnitAttr());
    NVVM::ClusterWaitOp::create(b, /*aligned=*/UnitAttr());
  } else if (kind == Worker::Block) {
    gpu::BarrierOp::create(b);
  } else if (kind == Worker::Warp) {
    NVVM::SyncWarpOp::create(b, /*mask=*/constant(-1));
  } else {
    // Barrier 0 is the block's.
    Value index = b.createOrFold<arith::IndexCastOp>(
        b.getI32Type(),
        getValueOrCreateConstantIndexOp(b, loc, createIndex(b, loc)));
    Value id = b.createOrFold<arith::AddIOp>(index, constant(1));
    NVVM::BarrierOp::create(b, /*res=*/Type(), id, constant(threads),
                            /*reductionOp=*/nullptr,
                            /*reductionPredicate=*/nullptr);
  }
}

bool rota::isCollective(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return dialect == "nvvm" || dialect == "nvgpu" ||
         op->getName().getStringRef().starts_with("gpu.subgroup_") ||
         isa<gpu::BarrierOp, gpu::ShuffleOp, gpu::RotateOp, gpu::AllReduceOp>(
             op);
}

bool rota::accesses(Operation *op, Value buffer) {
  return hasEffect<MemoryEffects::Read>(op, buffer) ||
         hasEffect<MemoryEffects::Write>(op, buffer);
}

bool rota::holds(Operation *op, function_ref<bool(Operation *)> test) {
  return op
      ->walk<WalkOrder::PreOrder>([&](Operation *nested) {
        return test(nested) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

bool rota::holdsMappedLoop(Operation *op) {
  return holds(op,
               [](Operation *nested) { return getWorker(nested).has_value(); });
}

/// What `op`'s results and its regions' arguments are computed from.
static void appendSources(Operation *op, SmallVectorImpl<Value> &sources) {
  llvm::append_range(sources, op->getOperands());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator())
        llvm::append_range(sources, block.getTerminator()->getOperands());
}

bool rota::dependsOnThread(Value value) {
  SmallVector<Value> worklist = {value};
  DenseSet<Value> seen;
  while (!worklist.empty()) {
    value = worklist.pop_back_val();
    if (!seen.insert(value).second)
      continue;
    Operation *source = value.getDefiningOp();
    if (!source)
      source = value.getParentBlock()->getParentOp();

    if (auto launch = dyn_cast<gpu::LaunchOp>(source)) {
      auto [x, y, z] = launch.getThreadIds();
      if (llvm::is_contained({x, y, z}, value) ||
          llvm::is_contained(launch.getPrivateAttributions(), value))
        return true;
    } else if (isa<gpu::ThreadIdOp, gpu::LaneIdOp, gpu::GlobalIdOp,
                   memref::AllocaOp, memref::AtomicRMWOp>(source) ||
               isCollective(source)) {
      return true;
    } else if (!isa<FunctionOpInterface>(source)) {
      appendSources(source, worklist);
    }
  }
  return false;
}

bool rota::hasDivergentControl(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return llvm::any_of(
        op->getOperands().take_front(loop.getNumControlOperands()),
        dependsOnThread);
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return dependsOnThread(loop.getConditionOp().getCondition());
  return llvm::any_of(op->getOperands(), dependsOnThread);
}
