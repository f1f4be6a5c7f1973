//===- UseOneStream.cpp - All of a call's work in program order -----------===//
//
// The order of the program satisfies every token, and in the host code of a
// GPU kernel every buffer is device memory. So the `gpu` dialect's own ops for
// memory and for waiting say nothing that `memref` and `linalg` do not.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace rota {
#define GEN_PASS_DEF_USEONESTREAMPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Builds what `op` does, without tokens. Fails for an op that must stay.
static LogicalResult rebuild(ImplicitLocOpBuilder &builder, Operation *op) {
  auto withoutToken = [&](auto launch) {
    launch.getAsyncDependenciesMutable().clear();
    Operation *copy = builder.insert(Operation::create(
        launch.getLoc(), op->getName(), /*resultTypes=*/{}, op->getOperands(),
        op->getDiscardableAttrDictionary(), op->getPropertiesStorage(),
        /*successors=*/{}, op->getNumRegions()));
    for (auto [to, from] : llvm::zip(copy->getRegions(), op->getRegions()))
      to.takeBody(from);
  };
  bool isKnown = true;
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](gpu::AllocOp alloc) {
        alloc.getMemref().replaceAllUsesWith(memref::AllocOp::create(
            builder, alloc.getType(), alloc.getDynamicSizes(),
            alloc.getSymbolOperands()));
      })
      .Case([&](gpu::DeallocOp dealloc) {
        memref::DeallocOp::create(builder, dealloc.getMemref());
      })
      .Case([&](gpu::MemcpyOp copy) {
        memref::CopyOp::create(builder, copy.getSrc(), copy.getDst());
      })
      .Case([&](gpu::MemsetOp fill) {
        linalg::FillOp::create(builder, fill.getValue(), fill.getDst());
      })
      .Case<gpu::LaunchOp, gpu::LaunchFuncOp>(withoutToken)
      .Case<gpu::WaitOp, gpu::HostRegisterOp, gpu::HostUnregisterOp>(
          [](Operation *) {})
      .Default([&](Operation *) { isKnown = false; });
  return success(isKnown);
}

namespace {
struct UseOneStream : rota::impl::UseOneStreamPassBase<UseOneStream> {
  void runOnOperation() override {
    SmallVector<Operation *> placeholders;
    getOperation()->walk([&](Operation *op) {
      ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
      if (op == getOperation())
        return;
      builder.setInsertionPoint(op);
      if (failed(rebuild(builder, op)))
        return;
      // A loop or a call may still carry the token, until that is
      // canonicalized.
      for (Value token : op->getResults())
        if (isa<gpu::AsyncTokenType>(token.getType()))
          token.replaceAllUsesWith(
              placeholders
                  .emplace_back(ub::PoisonOp::create(builder, token.getType()))
                  ->getResult(0));
      op->erase();
    });
    for (Operation *placeholder : placeholders)
      if (placeholder->use_empty())
        placeholder->erase();
  }
};
} // namespace
