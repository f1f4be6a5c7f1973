//===- WidenNarrowAccesses.cpp - One byte an element ----------------------===//
//
// A buffer gives an `i1` or an `i4` a byte of its own, but LLVM reads and
// writes a vector of them packed.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace rota {
#define GEN_PASS_DEF_WIDENNARROWACCESSESPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static bool isNarrowerThanByte(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() < 8;
}

/// Redoes an access to a buffer of narrow integers on the same memory seen as
/// bytes.
template <typename OpTy>
static LogicalResult accessBytes(OpTy op, PatternRewriter &rewriter) {
  auto type = dyn_cast<MemRefType>(op.getBase().getType());
  if (!type || !isNarrowerThanByte(type.getElementType()) ||
      isa<vector::MaskOp>(op->getParentOp()))
    return failure();
  auto toBytes = [&](Type bits) -> Type {
    if (auto shaped = dyn_cast<ShapedType>(bits))
      return shaped.clone(rewriter.getI8Type());
    return rewriter.getI8Type();
  };
  auto isMask = [&](OpOperand &operand) {
    if constexpr (!requires { op.getMaskMutable(); })
      return false;
    else if constexpr (requires { op.getMaskMutable().get(); })
      return &operand == &op.getMaskMutable();
    else
      return op.getMask() && &operand == &op.getMaskMutable()[0];
  };

  Location loc = op.getLoc();
  SmallVector<Value> operands = op->getOperands();
  for (auto [operand, value] : llvm::zip_equal(op->getOpOperands(), operands)) {
    if (value == op.getBase())
      value = UnrealizedConversionCastOp::create(rewriter, loc, toBytes(type),
                                                 value)
                  .getResult(0);
    else if (getElementTypeOrSelf(value) == type.getElementType() &&
             !isMask(operand))
      value = arith::ExtUIOp::create(rewriter, loc, toBytes(value.getType()),
                                     value);
  }
  Operation *access = rewriter.clone(*op);
  access->setOperands(operands);
  if (op->getNumResults() == 0) {
    rewriter.eraseOp(op);
    return success();
  }
  Value bytes = access->getResult(0);
  bytes.setType(toBytes(bytes.getType()));
  rewriter.replaceOpWithNewOp<arith::TruncIOp>(op, op->getResult(0).getType(),
                                               bytes);
  return success();
}

template <typename... OpTys>
static void addPatterns(RewritePatternSet &patterns) {
  (patterns.add(accessBytes<OpTys>), ...);
}

namespace {
struct WidenNarrowAccesses
    : rota::impl::WidenNarrowAccessesPassBase<WidenNarrowAccesses> {
  void runOnOperation() override {
    using namespace vector;
    RewritePatternSet patterns(&getContext());
    addPatterns<TransferReadOp, TransferWriteOp, LoadOp, StoreOp, MaskedLoadOp,
                MaskedStoreOp, GatherOp, ScatterOp, ExpandLoadOp,
                CompressStoreOp>(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};
} // namespace
