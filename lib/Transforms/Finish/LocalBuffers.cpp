//===- LocalBuffers.cpp - Buffers that die in their block -----------------===//

#include "rota/Transforms/Finish/LocalBuffers.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace rota;

/// Whether `use` makes the buffer reachable other than through its aliases.
static bool losesTrack(OpOperand &use) {
  if (auto store = dyn_cast<memref::StoreOp>(use.getOwner()))
    return &use == &store.getValueMutable();
  return isa<UnrealizedConversionCastOp, memref::ExtractAlignedPointerAsIndexOp,
             memref::ReallocOp, bufferization::DeallocOp,
             bufferization::ToTensorOp>(use.getOwner());
}

static std::optional<LocalBuffer> analyze(Operation *allocation, Block *block,
                                          const BufferViewFlowAnalysis &views) {
  Value buffer = allocation->getResult(0);
  LocalBuffer local = {allocation, nullptr,
                       block->findAncestorOpInBlock(*allocation)};
  for (Value alias : views.resolve(buffer)) {
    if (!isa<BaseMemRefType>(alias.getType()))
      continue;
    for (OpOperand &use : alias.getUses()) {
      Operation *user = block->findAncestorOpInBlock(*use.getOwner());
      if (!user || user->hasTrait<OpTrait::IsTerminator>() || losesTrack(use))
        return std::nullopt;
      if (auto dealloc = dyn_cast<memref::DeallocOp>(use.getOwner())) {
        if (alias != buffer || dealloc != user)
          return std::nullopt;
        local.dealloc = dealloc;
      } else if (local.lastUser->isBeforeInBlock(user)) {
        local.lastUser = user;
      }
    }
  }
  return local;
}

SmallVector<LocalBuffer> rota::findLocalBuffers(ModuleOp module) {
  // Such a free may be how a callee disposes of its caller's buffer.
  bool freesIndirectly = false;
  module.walk([&](memref::DeallocOp op) {
    freesIndirectly |= isa<BlockArgument>(op.getMemref());
  });

  BufferViewFlowAnalysis views(module);
  SmallVector<LocalBuffer> locals;
  module.walk([&](Operation *op) {
    if (!isa<memref::AllocOp, memref::AllocaOp>(op))
      return;
    std::optional<LocalBuffer> local = analyze(op, op->getBlock(), views);
    if (local &&
        (local->dealloc || !freesIndirectly || isa<memref::AllocaOp>(op)))
      locals.push_back(*local);
  });
  return locals;
}

bool rota::diesAfterBranches(Operation *allocation,
                             const BufferViewFlowAnalysis &views) {
  Operation *outermost = allocation;
  while (isa<scf::IfOp, scf::IndexSwitchOp>(outermost->getParentOp()))
    outermost = outermost->getParentOp();
  return analyze(allocation, outermost->getBlock(), views).has_value();
}
