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
#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/TypeSwitch.h"

namespace rota {
#define GEN_PASS_DEF_USEONESTREAMPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// An op cannot lose a result in place.
template <typename OpTy>
static void copyWithoutTokens(OpBuilder &builder, OpTy launch) {
  launch.getAsyncDependenciesMutable().clear();
  Operation *copy = builder.insert(Operation::create(
      launch.getLoc(), launch->getName(), /*resultTypes=*/{},
      launch->getOperands(), launch->getDiscardableAttrDictionary(),
      launch->getPropertiesStorage(),
      /*successors=*/{}, launch->getNumRegions()));
  for (auto [to, from] : llvm::zip(copy->getRegions(), launch->getRegions()))
    to.takeBody(from);
}

/// Builds what `op` does, without tokens. Fails for an op that must stay.
static LogicalResult rebuild(ImplicitLocOpBuilder &builder, Operation *op) {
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
      .Case<gpu::LaunchOp, gpu::LaunchFuncOp>(
          [&](auto launch) { copyWithoutTokens(builder, launch); })
      .Case<gpu::WaitOp, gpu::HostRegisterOp, gpu::HostUnregisterOp>(
          [](Operation *) {})
      .Default([&](Operation *) { isKnown = false; });
  return success(isKnown);
}

namespace {
struct UseOneStream : rota::impl::UseOneStreamPassBase<UseOneStream> {
  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      if (op == getOperation())
        return;
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      if (failed(rebuild(builder, op)))
        return;
      for (Value token : op->getResults())
        if (isa<gpu::AsyncTokenType>(token.getType()))
          token.replaceAllUsesWith(
              ub::PoisonOp::create(builder, token.getType()));
      op->erase();
    });
    getOperation()->walk([](ub::PoisonOp op) {
      if (op.use_empty())
        op.erase();
    });

    // A loop or a call may still carry a token, which nothing reads.
    AttrTypeReplacer replacer;
    replacer.addReplacement([](gpu::AsyncTokenType type) {
      return IntegerType::get(type.getContext(), 1);
    });
    replacer.recursivelyReplaceElementsIn(getOperation(), /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
  }
};
} // namespace
