//===- ViewBounds.cpp - Where a view lies, and how much exists ------------===//

#include "ViewBounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;
using namespace rota::tracking;

/// Leaves out of `bounds` what `op` takes from outside `source`.
static void clip(ImplicitLocOpBuilder &b, memref::SubViewOp op,
                 const ViewBounds &source, ViewBounds &bounds) {
  llvm::SmallBitVector dropped = op.getDroppedDims();
  SmallVector<Value> offsets =
      getValueOrCreateConstantIndexOp(b, b.getLoc(), op.getMixedOffsets());
  Value exists = arith::ConstantIntOp::create(b, 1, /*width=*/1);
  auto require = [&](arith::CmpIPredicate predicate, Value lhs, Value rhs) {
    exists = b.createOrFold<arith::AndIOp>(
        exists, b.createOrFold<arith::CmpIOp>(predicate, lhs, rhs));
  };

  unsigned next = 0;
  for (auto [dim, offset, step] :
       llvm::enumerate(offsets, op.getStaticStrides())) {
    if (dropped.test(dim)) {
      require(arith::CmpIPredicate::sge, offset, source.lowers[dim]);
      require(arith::CmpIPredicate::slt, offset, source.uppers[dim]);
      continue;
    }
    Value &lower = bounds.lowers[next], &upper = bounds.uppers[next];
    ++next;
    // With a dynamic or a negative step, only the buffer's own ends count.
    if (step <= 0)
      continue;
    auto toView = [&](Value index) {
      return b.createOrFold<arith::CeilDivSIOp>(
          b.createOrFold<arith::SubIOp>(index, offset),
          arith::ConstantIndexOp::create(b, step));
    };
    lower = b.createOrFold<arith::MaxSIOp>(lower, toView(source.lowers[dim]));
    upper = b.createOrFold<arith::MinSIOp>(upper, toView(source.uppers[dim]));
  }
  if (next > 0)
    bounds.uppers[0] = b.createOrFold<arith::SelectOp>(exists, bounds.uppers[0],
                                                       bounds.lowers[0]);
}

ViewBounds ViewBoundsCache::get(Value view) {
  if (auto known = cache.find(view); known != cache.end())
    return known->second;
  if (auto cast = view.getDefiningOp<memref::CastOp>())
    if (auto type = dyn_cast<MemRefType>(cast.getSource().getType());
        type && type.isStrided())
      return get(cast.getSource());

  ImplicitLocOpBuilder b(view.getLoc(), view.getContext());
  b.setInsertionPointAfterValue(view);
  auto metadata = memref::ExtractStridedMetadataOp::create(b, view);
  auto toValues = [&](ArrayRef<OpFoldResult> mixed) {
    return getValueOrCreateConstantIndexOp(b, b.getLoc(), mixed);
  };
  ViewBounds bounds;
  bounds.base = memref::ExtractAlignedPointerAsIndexOp::create(b, view);
  bounds.offset = toValues(metadata.getConstifiedMixedOffset()).front();
  bounds.strides = toValues(metadata.getConstifiedMixedStrides());
  bounds.uppers = toValues(metadata.getConstifiedMixedSizes());
  bounds.lowers.assign(bounds.uppers.size(),
                       arith::ConstantIndexOp::create(b, 0));
  if (auto subview = view.getDefiningOp<memref::SubViewOp>())
    clip(b, subview, get(subview.getSource()), bounds);
  return cache[view] = bounds;
}
