//===- TileGeometry.cpp - Sizes and slices of tiles -----------------------===//

#include "TileGeometry.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

template <typename SliceOp>
static OpFoldResult getSliceSize(SliceOp slice, unsigned dim) {
  llvm::SmallBitVector kept = slice.getDroppedDims().flip();
  return slice.getMixedSizes()[*std::next(kept.set_bits_begin(), dim)];
}

/// The destination that `value` was computed into, which has its shape.
static Value getDestination(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  if (auto op = dyn_cast<DestinationStyleOpInterface>(result.getOwner()))
    return op.getTiedOpOperand(result)->get();
  if (auto cast = dyn_cast<tensor::CastOp>(result.getOwner()))
    return isa<RankedTensorType>(cast.getSource().getType()) ? cast.getSource()
                                                             : Value();
  return nullptr;
}

/// The first value of `carried`, if its loop only ever writes into it.
static Value getInitOfSameShape(BlockArgument carried) {
  auto loop = dyn_cast<scf::ForOp>(carried.getOwner()->getParentOp());
  if (!loop)
    return nullptr;
  Value next = loop.getTiedLoopYieldedValue(carried)->get();
  while (next && next != carried)
    next = getDestination(next);
  return next ? loop.getTiedLoopInit(carried)->get() : nullptr;
}

OpFoldResult rota::findSize(Value shaped, unsigned dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.isDynamicDim(dim))
    return getAsIndexOpFoldResult(type.getContext(), type.getDimSize(dim));
  if (auto slice = shaped.getDefiningOp<tensor::ExtractSliceOp>())
    return getSliceSize(slice, dim);
  if (auto view = shaped.getDefiningOp<memref::SubViewOp>())
    return getSliceSize(view, dim);
  if (auto empty = shaped.getDefiningOp<tensor::EmptyOp>())
    return empty.getDynamicSize(dim);
  auto argument = dyn_cast<BlockArgument>(shaped);
  Value origin =
      argument ? getInitOfSameShape(argument) : getDestination(shaped);
  return origin ? findSize(origin, dim) : OpFoldResult();
}

SmallVector<OpFoldResult> rota::findSizes(Value shaped) {
  return llvm::map_to_vector(
      llvm::seq<unsigned>(cast<ShapedType>(shaped.getType()).getRank()),
      [&](unsigned dim) { return findSize(shaped, dim); });
}

OpFoldResult rota::findLoopSize(linalg::LinalgOp op, unsigned dim) {
  SmallVector<std::pair<Value, unsigned>> operandDims;
  op.mapIterationSpaceDimToAllOperandDims(dim, operandDims);
  for (auto [operand, operandDim] : operandDims)
    if (OpFoldResult size = findSize(operand, operandDim))
      return size;
  return {};
}

scf::ForOp rota::findTilingLoop(OpFoldResult size) {
  auto value = dyn_cast_if_present<Value>(size);
  auto min = value ? value.getDefiningOp<affine::AffineMinOp>() : nullptr;
  if (!min)
    return nullptr;
  scf::ForOp innermost;
  for (Value operand : min.getOperands())
    if (scf::ForOp loop = scf::getForInductionVarOwner(operand))
      if (!innermost || innermost->isProperAncestor(loop))
        innermost = loop;
  return innermost;
}

bool rota::isWholeSlice(OffsetSizeAndStrideOpInterface slice, Value whole) {
  if (!slice.hasZeroOffset() || !slice.hasUnitStride())
    return false;
  return llvm::all_of(llvm::enumerate(slice.getMixedSizes()), [&](auto size) {
    if (OpFoldResult extent = findSize(whole, size.index()))
      return isEqualConstantIntOrValue(extent, size.value());
    auto value = dyn_cast<Value>(size.value());
    auto dim = value ? value.template getDefiningOp<tensor::DimOp>() : nullptr;
    return dim && dim.getSource() == whole &&
           isConstantIntValue(dim.getIndex(), size.index());
  });
}

llvm::Error rota::checkLoopDim(linalg::LinalgOp op, int64_t dim) {
  if (dim >= 0 && dim < op.getNumLoops())
    return llvm::Error::success();
  return refuse(op.getLoc(), "the op has no dimension " + Twine(dim),
                "it has " + Twine(op.getNumLoops()) + " loops, counted from 0");
}

llvm::Expected<OpOperand *> rota::getTensorOperand(Operation *op,
                                                   int64_t number) {
  if (number < 0 || number >= op->getNumOperands())
    return refuse(op->getLoc(), "the op has no operand " + Twine(number),
                  "it has " + Twine(op->getNumOperands()) +
                      " operands, counted from 0");
  OpOperand &operand = op->getOpOperand(number);
  if (!isa<RankedTensorType>(operand.get().getType()))
    return refuse(op->getLoc(), "operand " + Twine(number) + " is no tensor",
                  "this works on ranked tensors, before bufferization");
  return &operand;
}
