//===- AlignedRows.cpp - Rows at multiples of 16 bytes --------------------===//

#include "AlignedRows.h"

#include "rota/Transforms/ElementBytes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

static int64_t countInPiece(Value shaped) {
  return kPieceBytes / getElementBytes(getElementTypeOrSelf(shaped));
}

bool rota::hasAlignedRows(Value tensor) {
  int64_t length = cast<ShapedType>(tensor.getType()).getShape().back();
  return ShapedType::isStatic(length) && length % countInPiece(tensor) == 0;
}

/// A view of `base` whose strides are those of a dense buffer of `shape`.
static Value viewAsDense(ThreadCode &code, Value base,
                         ArrayRef<OpFoldResult> shape,
                         ArrayRef<OpFoldResult> sizes) {
  SmallVector<OpFoldResult> strides(shape.size(), code.getIndexAttr(1));
  for (size_t dim : llvm::reverse(llvm::seq<size_t>(1, shape.size())))
    strides[dim - 1] = getAsOpFoldResult(
        Value(code.index(strides[dim]) * code.index(shape[dim])));
  return memref::ReinterpretCastOp::create(code, base, code.getIndexAttr(0),
                                           sizes, strides);
}

Value rota::alignRows(ThreadCode &code, Value buffer,
                      ArrayRef<OpFoldResult> sizes) {
  SmallVector<OpFoldResult> shape =
      memref::getMixedSizes(code, code.getLoc(), buffer);
  if (hasAlignedRows(buffer))
    return llvm::equal(shape, sizes) ? buffer
                                     : viewAsDense(code, buffer, shape, sizes);

  int64_t piece = countInPiece(buffer);
  Word length = code.index(shape.back());
  Word pitch = (length + (piece - 1)) / piece * piece;
  Word needsCopy = length.isBelow(pitch);
  bool isStatic = isa<Attribute>(shape.back());
  SmallVector<OpFoldResult> padded = shape, room = shape;
  padded.back() = getAsOpFoldResult(Value(pitch));
  room.back() = getAsOpFoldResult(
      Value(needsCopy.choose(pitch, code.index(code.getIndexAttr(0)))));

  Value copy =
      memref::AllocOp::create(code, room, getElementTypeOrSelf(buffer));
  code.when(isStatic ? Value() : needsCopy, [&] {
    memref::CopyOp::create(code, buffer,
                           viewAsDense(code, copy, padded, shape));
  });
  return viewAsDense(code, isStatic ? copy : needsCopy.choose(copy, buffer),
                     padded, sizes);
}
