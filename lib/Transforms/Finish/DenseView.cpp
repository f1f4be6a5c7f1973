//===- DenseView.cpp - One buffer in place of another ---------------------===//

#include "rota/Transforms/Finish/DenseView.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

Value rota::createDenseView(OpBuilder &builder, Location loc, Value buffer,
                            MemRefType type, ArrayRef<OpFoldResult> sizes) {
  auto toValue = [&](OpFoldResult size) {
    return getValueOrCreateConstantIndexOp(builder, loc, size);
  };
  SmallVector<int64_t> staticStrides = type.getStridesAndOffset().first;
  SmallVector<OpFoldResult> strides(type.getRank());
  for (int64_t dim = type.getRank() - 1; dim >= 0; --dim) {
    if (ShapedType::isStatic(staticStrides[dim]))
      strides[dim] = builder.getIndexAttr(staticStrides[dim]);
    else
      strides[dim] = builder.createOrFold<arith::MulIOp>(
          loc, toValue(strides[dim + 1]), toValue(sizes[dim + 1]));
  }
  return memref::ReinterpretCastOp::create(
      builder, loc, type, buffer, builder.getIndexAttr(0), sizes, strides);
}
