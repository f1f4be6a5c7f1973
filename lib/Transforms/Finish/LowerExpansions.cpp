//===- LowerExpansions.cpp - Views with several dynamic sizes -------------===//
//
// Stock lowering ignores the output shape of `memref.expand_shape`. It finds a
// dynamic size by division, and crashes if a dimension expands into two.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace rota {
#define GEN_PASS_DEF_LOWEREXPANSIONSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static void lowerIfDynamic(memref::ExpandShapeOp op) {
  MemRefType type = op.getResultType();
  if (type.hasStaticShape() || op.getSrcType().getRank() == 0)
    return;
  IRRewriter rewriter(op);
  Location loc = op.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(rewriter, loc, op.getSrc());
  // A value is static in the cast exactly where it is in the type.
  auto matchType = [&](int64_t stated, Value computed) -> OpFoldResult {
    if (ShapedType::isDynamic(stated))
      return computed;
    return rewriter.getIndexAttr(stated);
  };

  auto [statedStrides, statedOffset] = type.getStridesAndOffset();
  SmallVector<Value> shape =
      getValueOrCreateConstantIndexOp(rewriter, loc, op.getMixedOutputShape());
  SmallVector<OpFoldResult> sizes(type.getRank()), strides(type.getRank());
  for (auto [group, innermostStride] :
       llvm::zip_equal(op.getReassociationIndices(), source.getStrides())) {
    Value stride = innermostStride;
    for (int64_t dim : llvm::reverse(group)) {
      sizes[dim] = matchType(type.getDimSize(dim), shape[dim]);
      strides[dim] = matchType(statedStrides[dim], stride);
      stride = arith::MulIOp::create(rewriter, loc, stride, shape[dim]);
    }
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, type, source.getBaseBuffer(),
      matchType(statedOffset, source.getOffset()), sizes, strides);
}

namespace {
struct LowerExpansions : rota::impl::LowerExpansionsPassBase<LowerExpansions> {
  void runOnOperation() override { getOperation()->walk(lowerIfDynamic); }
};
} // namespace
