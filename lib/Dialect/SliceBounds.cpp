//===- SliceBounds.cpp - Keeps canonicalized slices valid -----------------===//
//
// The verifier refuses a slice whose static offset lies outside a static size,
// even if the slice is empty or never runs. Stock canonicalization makes such
// subviews, as it folds a cast of a buffer whose size has turned out to be 0.
//
//===----------------------------------------------------------------------===//

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

/// Gives each offset that the verifier would refuse as a value, which it does
/// not look at. Fails if there is none.
static LogicalResult hideOffsets(PatternRewriter &rewriter, Location location,
                                 ArrayRef<int64_t> shape,
                                 OffsetSizeAndStrideOpInterface slice,
                                 SmallVectorImpl<OpFoldResult> &offsets) {
  offsets = slice.getMixedOffsets();
  bool hasHidden = false;
  for (auto [dim, offset] : llvm::enumerate(slice.getStaticOffsets())) {
    if (verifyInBoundsSlice(shape[dim], offset, slice.getStaticSizes()[dim],
                            slice.getStaticStrides()[dim])
            .isValid)
      continue;
    offsets[dim] =
        arith::ConstantIndexOp::create(rewriter, location, offset).getResult();
    hasHidden = true;
  }
  return success(hasHidden);
}

static LogicalResult mendSubView(memref::SubViewOp view,
                                 PatternRewriter &rewriter) {
  MemRefType source = view.getSourceType();
  SmallVector<OpFoldResult> offsets, sizes = view.getMixedSizes(),
                                     strides = view.getMixedStrides();
  if (failed(hideOffsets(rewriter, view.getLoc(), source.getShape(), view,
                         offsets)))
    return failure();
  auto layout =
      StridedLayoutAttr::get(view.getContext(), ShapedType::kDynamic,
                             view.getType().getStridesAndOffset().first);
  MemRefType type = MemRefType::Builder(view.getType()).setLayout(layout);
  Value mended = memref::SubViewOp::create(
      rewriter, view.getLoc(), type, view.getSource(), offsets, sizes, strides);
  rewriter.replaceOpWithNewOp<memref::CastOp>(view, view.getType(), mended);
  return success();
}

void RotaDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  patterns.add(mendSubView, /*benefit=*/10);
}
