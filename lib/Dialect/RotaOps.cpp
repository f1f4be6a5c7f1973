//===- RotaOps.cpp - Ops of the payload dialect ---------------------------===//

#include "rota/Dialect/RotaDialect.h"

#include "mlir/IR/Builders.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/Dialect/RotaOps.cpp.inc"

LogicalResult KernelOp::verifyRegions() {
  if (!llvm::equal(getBody()->getArgumentTypes(), getInputs().getTypes()))
    return emitOpError("needs one block argument of the same type for each "
                       "operand");
  if (!llvm::equal(getBody()->getTerminator()->getOperandTypes(),
                   getResultTypes()))
    return emitOpError("needs to yield one value of the same type for each "
                       "result");
  return success();
}

Operation *KernelOp::getRoot() {
  Operation *root = nullptr;
  getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->hasAttr(RotaDialect::kRootAttrName))
      return WalkResult::advance();
    root = op;
    return WalkResult::interrupt();
  });
  return root;
}

namespace {
struct CacheResource : SideEffects::Resource::Base<CacheResource> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CacheResource)
  StringRef getName() final { return "rota.cache"; }
};
} // namespace

/// With no effect at all, a prefetch would be erased as dead.
void PrefetchOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  effects.emplace_back(MemoryEffects::Write::get(), CacheResource::get());
}

LogicalResult PrefetchOp::verify() {
  int64_t rank = getSource().getType().getRank();
  if (std::cmp_not_equal(getIndices().size(), rank))
    return emitOpError() << "needs " << rank << " indices, but has "
                         << getIndices().size();
  return success();
}
