//===- AllowNegativeStrides.cpp - Addresses that go down ------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace rota {
#define GEN_PASS_DEF_ALLOWNEGATIVESTRIDESPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Takes `nuw` from `op`, and from the sums and addresses that it is part of.
static void allowWrapping(Operation *op) {
  if (auto address = dyn_cast<LLVM::GEPOp>(op))
    return address.setNoWrapFlags(
        bitEnumClear(address.getNoWrapFlags(), LLVM::GEPNoWrapFlags::nuw));
  auto arithmetic = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op);
  if (!arithmetic || !arithmetic.hasNoUnsignedWrap())
    return;
  arithmetic.setOverflowFlags(bitEnumClear(arithmetic.getOverflowFlags(),
                                           LLVM::IntegerOverflowFlags::nuw));
  llvm::for_each(op->getUsers(), allowWrapping);
}

namespace {
struct AllowNegativeStrides
    : rota::impl::AllowNegativeStridesPassBase<AllowNegativeStrides> {
  void runOnOperation() override {
    getOperation()->walk([](LLVM::MulOp offset) {
      if (getConstantIntValue(offset.getRhs()).value_or(0) < 0)
        allowWrapping(offset);
    });
  }
};
} // namespace
