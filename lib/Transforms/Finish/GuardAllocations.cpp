//===- GuardAllocations.cpp - Catch sizes that overflow -------------------===//
//
// Stock lowering multiplies sizes with wrap-around, so that a buffer of 2^64
// bytes is allocated as an empty one, and then written.
//
//===----------------------------------------------------------------------===//

#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Finish/SupportCall.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace rota {
#define GEN_PASS_DEF_GUARDALLOCATIONSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// More elements than any address space holds, and few enough that their size
/// in bytes fits in 64 bits.
static constexpr double kMaxElements = 0x1p52;

static void guard(memref::AllocOp alloc) {
  ImplicitLocOpBuilder builder(alloc.getLoc(), alloc);
  auto constant = [&](double value) -> Value {
    return arith::ConstantOp::create(builder, builder.getF64FloatAttr(value));
  };
  // A product of floats cannot wrap. Read as unsigned, a negative size is huge.
  Value elements = constant(1);
  for (OpFoldResult size : alloc.getMixedSizes()) {
    Value integer = builder.createOrFold<arith::IndexCastOp>(
        builder.getI64Type(),
        getValueOrCreateConstantIndexOp(builder, alloc.getLoc(), size));
    elements = builder.createOrFold<arith::MulFOp>(
        elements,
        builder.createOrFold<arith::UIToFPOp>(builder.getF64Type(), integer));
  }
  Value overflows = builder.createOrFold<arith::CmpFOp>(
      arith::CmpFPredicate::OGT, elements, constant(kMaxElements));
  if (matchPattern(overflows, m_Zero()))
    return;
  OpBuilder thenBuilder =
      scf::IfOp::create(builder, overflows).getThenBodyBuilder();
  createSupportCall(thenBuilder, alloc.getLoc(), abi::kOutOfMemory, {});
}

namespace {
struct GuardAllocations
    : rota::impl::GuardAllocationsPassBase<GuardAllocations> {
  void runOnOperation() override { getOperation().walk(guard); }
};
} // namespace
