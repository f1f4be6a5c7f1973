//===- DeallocateBuffers.cpp - Free buffers after their last use ----------===//

#include "HiddenLaunches.h"
#include "rota/Transforms/Finish/LocalBuffers.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace rota {
#define GEN_PASS_DEF_DEALLOCATEBUFFERSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Whether the stock pipeline would reject `op`, or lose a buffer through it.
static bool defeatsOwnershipTracking(Operation *op) {
  if (isa<memref::DeallocOp, bufferization::DeallocOp,
          memref::ExtractAlignedPointerAsIndexOp>(op))
    return true;
  if (isa<UnrealizedConversionCastOp>(op))
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>);
  // It cannot follow a loop made of branches.
  if (llvm::any_of(op->getSuccessors(), [&](Block *successor) {
        return successor == op->getBlock() ||
               successor->isReachable(op->getBlock());
      }))
    return true;
  if (isa<ModuleOp, FunctionOpInterface, CallOpInterface, memref::GlobalOp,
          gpu::BinaryOp, gpu::LaunchFuncOp>(op))
    return false;
  return !isa<MemoryEffectOpInterface>(op) &&
         !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}

namespace {
struct DeallocateBuffers
    : rota::impl::DeallocateBuffersPassBase<DeallocateBuffers> {
  void runOnOperation() override {
    OpBuilder builder(&getContext());
    DenseSet<Operation *> settled;
    for (LocalBuffer local : findLocalBuffers(getOperation())) {
      auto alloc = dyn_cast<memref::AllocOp>(local.allocation);
      if (!alloc)
        continue;
      if (!local.dealloc) {
        builder.setInsertionPointAfter(local.lastUser);
        local.dealloc =
            memref::DeallocOp::create(builder, alloc.getLoc(), alloc);
      }
      settled.insert(alloc);
      settled.insert(local.dealloc);
    }

    bool needsTracking = false, canTrack = true;
    getOperation().walk([&](Operation *op) {
      if (settled.contains(op))
        return;
      needsTracking |= isa<memref::AllocOp, bufferization::CloneOp>(op);
      canTrack &= !defeatsOwnershipTracking(op);
    });
    if (!needsTracking || !canTrack)
      return;

    for (Operation *op : settled)
      op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
                  builder.getUnitAttr());
    HiddenLaunches hidden(getOperation());
    OpPassManager pipeline(ModuleOp::getOperationName());
    // Stock's pipeline starts by canonicalizing, which may drop the marks.
    pipeline.addPass(
        bufferization::createOwnershipBasedBufferDeallocationPass());
    pipeline.addPass(createCanonicalizerPass());
    pipeline.addPass(
        bufferization::createBufferDeallocationSimplificationPass());
    pipeline.addPass(bufferization::createLowerDeallocationsPass());
    pipeline.addPass(createCSEPass());
    pipeline.addPass(createCanonicalizerPass());
    if (failed(runPipeline(pipeline, getOperation())))
      signalPassFailure();
  }
};
} // namespace
