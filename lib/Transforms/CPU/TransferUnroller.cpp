//===- TransferUnroller.cpp - Transfers by register -----------------------===//
//
// A mask, or the end of the source, limits a transfer to a box. Along the lanes
// that becomes a 1-D mask. Across rows it would be a branch for each row in the
// hottest loop, and One-Shot Bufferize copies a tensor that a chain of branches
// updates. So rows outside the box go to the last row inside it: a read whose
// padding is poison takes that row again, and a write stores the true row last.
//
//===----------------------------------------------------------------------===//

#include "TransferUnroller.h"

#include "LowerBounds.h"
#include "VectorPieces.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Utils/VectorUtils.h"

#include <map>

using namespace rota;

/// The extents of a mask that turns on a box at the origin.
static std::optional<SmallVector<OpFoldResult>> getMaskExtents(Value mask) {
  if (auto dynamic = mask.getDefiningOp<vector::CreateMaskOp>())
    return getAsOpFoldResult(dynamic.getOperands());
  if (auto constant = mask.getDefiningOp<vector::ConstantMaskOp>())
    return getAsIndexOpFoldResult(mask.getContext(),
                                  constant.getMaskDimSizes());
  return std::nullopt;
}

bool rota::canUnrollTransfer(VectorTransferOpInterface op) {
  return !isa<vector::MaskOp>(op->getParentOp()) &&
         !isa<VectorType>(op.getShapedType().getElementType()) &&
         (!op.getMask() || (getMaskExtents(op.getMask()) &&
                            !op.getPermutationMap().isConstant()));
}

namespace {
/// From the transfer's indices, in the source's dimensions.
using Offsets = SmallVector<int64_t>;

/// What reads and writes share: where a piece lies, and whether it is valid.
class Transfer {
protected:
  Transfer(OpBuilder &builder, VectorTransferOpInterface op, int64_t lanes);

  std::optional<unsigned> getSourceDim(int64_t vectorDim) const;
  Offsets getRowOffsets(int64_t row) const;

  Value constant(int64_t value) {
    return arith::ConstantIndexOp::create(b, value);
  }
  /// Stays inside the box, except along `maskedDim`.
  SmallVector<Value> getClampedIndices(const Offsets &offsets,
                                       std::optional<unsigned> maskedDim);
  /// Whether the box may have no last element in `dim`.
  bool mayBeEmpty(unsigned dim) { return !isGreaterAt(op, limits[dim], 0); }

  /// Whether `offsets` is inside the box in `dims`.
  Value isInside(const Offsets &offsets, ArrayRef<unsigned> dims);
  /// The mask of a piece that starts at `start`, or null if all of it is valid.
  Value getLaneMask(int64_t start, VectorType type);
  /// Gives what `build` does if `condition` holds, else what `otherwise` does.
  SmallVector<Value> guard(Value condition,
                           function_ref<SmallVector<Value>()> build,
                           function_ref<SmallVector<Value>()> otherwise);

  ImplicitLocOpBuilder b;
  VectorTransferOpInterface op;
  VectorPieces layout;
  /// The source's dimension that runs along the lanes; none in a broadcast.
  std::optional<unsigned> laneDim;
  /// How many elements are valid in each of the source's dimensions, if not
  /// all.
  SmallVector<Value> limits;
  SmallVector<unsigned> limitedDims;
  /// How many elements of each row need no mask.
  int64_t validLanes = 0;
};

class Reader : Transfer {
public:
  Reader(OpBuilder &builder, vector::TransferReadOp read, int64_t lanes);
  SmallVector<Value> run();

private:
  void widenInto(tensor::ExtractSliceOp slice);
  SmallVector<Value> getSourceIndices(const Offsets &offsets,
                                      std::optional<unsigned> maskedDim);
  Value readElement(const Offsets &offsets);
  Value readPiece(Offsets offsets, VectorPieces::Piece piece);

  Value source, padding;
  /// The slices from the read's own source out to `source`.
  SmallVector<tensor::ExtractSliceOp> slices;
  /// The limited dimensions in which no last valid element can stand in.
  SmallVector<unsigned> guardedDims;
};

class Writer : Transfer {
public:
  Writer(OpBuilder &builder, vector::TransferWriteOp write, int64_t lanes)
      : Transfer(builder, write, lanes) {}
  SmallVector<Value> run(ValueRange pieces);

private:
  SmallVector<Value> writeRows(ValueRange pieces);

  /// A write to a memref has no result.
  SmallVector<Value> asResults(Value destination) {
    return SmallVector<Value>(op->getNumResults(), destination);
  }
};
} // namespace

//===----------------------------------------------------------------------===//
// Transfer
//===----------------------------------------------------------------------===//

Transfer::Transfer(OpBuilder &builder, VectorTransferOpInterface op,
                   int64_t lanes)
    : b(op.getLoc(), builder), op(op), layout(op.getVectorType(), lanes),
      laneDim(getSourceDim(layout.getLaneDim())),
      limits(op.getIndices().size()) {
  // A mask has the dimensions that the transfer moves, in the source's order.
  unsigned maskDim = 0;
  for (auto [dim, limit] : llvm::enumerate(limits)) {
    std::optional<unsigned> vectorDim =
        op.getPermutationMap().getResultPosition(b.getAffineDimExpr(dim));
    if (!vectorDim)
      continue;
    if (op.getMask())
      limit = getValueOrCreateConstantIndexOp(
          b, b.getLoc(), (*getMaskExtents(op.getMask()))[maskDim++]);
    if (!op.isDimInBounds(*vectorDim)) {
      Value room = b.createOrFold<arith::SubIOp>(
          vector::createOrFoldDimOp(b, b.getLoc(), op.getBase(), dim),
          op.getIndices()[dim]);
      limit = limit ? b.createOrFold<arith::MinSIOp>(limit, room) : room;
    }
    if (limit &&
        getConstantIntValue(limit) >= op.getVectorType().getDimSize(*vectorDim))
      limit = nullptr;
    if (limit)
      limitedDims.push_back(dim);
  }
  if (!laneDim || !limits[*laneDim])
    validLanes = layout.getRowLength();
  while (validLanes < layout.getRowLength() &&
         isGreaterAt(op, limits[*laneDim], validLanes + lanes - 1))
    validLanes += lanes;
}

std::optional<unsigned> Transfer::getSourceDim(int64_t vectorDim) const {
  AffineMap map = VectorTransferOpInterface(op).getPermutationMap();
  if (auto dim = dyn_cast<AffineDimExpr>(map.getResult(vectorDim)))
    return dim.getPosition();
  return std::nullopt;
}

Offsets Transfer::getRowOffsets(int64_t row) const {
  Offsets offsets(limits.size(), 0);
  for (auto [vectorDim, offset] : llvm::enumerate(layout.getRowPosition(row)))
    if (std::optional<unsigned> dim = getSourceDim(vectorDim))
      offsets[*dim] = offset;
  return offsets;
}

SmallVector<Value>
Transfer::getClampedIndices(const Offsets &offsets,
                            std::optional<unsigned> maskedDim) {
  SmallVector<Value> indices;
  for (auto [dim, offset] : llvm::enumerate(offsets)) {
    Value step = constant(offset);
    if (offset != 0 && limits[dim] && dim != maskedDim)
      step = b.createOrFold<arith::MinSIOp>(
          b.createOrFold<arith::SubIOp>(limits[dim], constant(1)), step);
    indices.push_back(
        b.createOrFold<arith::AddIOp>(op.getIndices()[dim], step));
  }
  return indices;
}

Value Transfer::isInside(const Offsets &offsets, ArrayRef<unsigned> dims) {
  Value inside = arith::ConstantIntOp::create(b, 1, /*width=*/1);
  for (unsigned dim : dims)
    inside = b.createOrFold<arith::AndIOp>(
        b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::sgt, limits[dim],
                                      constant(offsets[dim])),
        inside);
  return inside;
}

Value Transfer::getLaneMask(int64_t start, VectorType type) {
  if (start + type.getNumElements() <= validLanes)
    return nullptr;
  Value count =
      b.createOrFold<arith::SubIOp>(limits[*laneDim], constant(start));
  return vector::CreateMaskOp::create(b, type.clone(b.getI1Type()), count);
}

SmallVector<Value>
Transfer::guard(Value condition, function_ref<SmallVector<Value>()> build,
                function_ref<SmallVector<Value>()> otherwise) {
  if (std::optional<int64_t> known = getConstantIntValue(condition))
    return *known ? build() : otherwise();
  // The branches are built with `b` itself, which the callbacks have captured.
  return scf::IfOp::create(
             b, condition,
             [&](OpBuilder &, Location) { scf::YieldOp::create(b, build()); },
             [&](OpBuilder &, Location) {
               scf::YieldOp::create(b, otherwise());
             })
      .getResults();
}

//===----------------------------------------------------------------------===//
// Reader
//===----------------------------------------------------------------------===//

Reader::Reader(OpBuilder &builder, vector::TransferReadOp read, int64_t lanes)
    : Transfer(builder, read, lanes), source(read.getBase()),
      padding(read.getPadding()) {
  bool ignoresPadding = padding.getDefiningOp<ub::PoisonOp>();
  if (ignoresPadding && laneDim && limits[*laneDim])
    widenInto(source.getDefiningOp<tensor::ExtractSliceOp>());
  for (unsigned dim : limitedDims)
    if (!ignoresPadding || mayBeEmpty(dim))
      guardedDims.push_back(dim);
}

/// Drops the lane mask if the row lies in a tensor that has room for all of it,
/// as a packed buffer does.
void Reader::widenInto(tensor::ExtractSliceOp slice) {
  if (*laneDim + 1 != limits.size() || !isZeroInteger(op.getIndices().back()))
    return;
  SmallVector<tensor::ExtractSliceOp> chain;
  for (; slice;
       slice = slice.getSource().getDefiningOp<tensor::ExtractSliceOp>()) {
    if (!slice.hasUnitStride() ||
        !isZeroInteger(slice.getMixedOffsets().back()) ||
        slice.getDroppedDims().test(slice.getSourceType().getRank() - 1))
      return;
    chain.push_back(slice);
    if (slice.getSourceType().getShape().back() >= layout.getRowLength())
      break;
  }
  if (!slice)
    return;
  slices = std::move(chain);
  source = slice.getSource();
  limits[*laneDim] = nullptr;
  validLanes = layout.getRowLength();
  llvm::erase(limitedDims, *laneDim);
}

SmallVector<Value> Reader::getSourceIndices(const Offsets &offsets,
                                            std::optional<unsigned> maskedDim) {
  SmallVector<Value> indices = getClampedIndices(offsets, maskedDim);
  for (tensor::ExtractSliceOp slice : slices) {
    SmallVector<Value> inParent =
        getValueOrCreateConstantIndexOp(b, b.getLoc(), slice.getMixedOffsets());
    llvm::SmallBitVector kept = slice.getDroppedDims().flip();
    for (auto [dim, index] : llvm::zip(kept.set_bits(), indices))
      inParent[dim] = b.createOrFold<arith::AddIOp>(inParent[dim], index);
    indices = std::move(inParent);
  }
  return indices;
}

Value Reader::readElement(const Offsets &offsets) {
  auto load = [&]() -> SmallVector<Value> {
    SmallVector<Value> indices = getSourceIndices(offsets, std::nullopt);
    if (isa<TensorType>(source.getType()))
      return {tensor::ExtractOp::create(b, source, indices)};
    return {memref::LoadOp::create(b, source, indices)};
  };
  return guard(isInside(offsets, guardedDims), load,
               [&] { return SmallVector<Value>{padding}; })
      .front();
}

Value Reader::readPiece(Offsets offsets, VectorPieces::Piece piece) {
  if (!laneDim)
    return vector::BroadcastOp::create(b, piece.type, readElement(offsets));

  offsets[*laneDim] = piece.start;
  if (*laneDim + 1 != offsets.size()) {
    SmallVector<Value> gathered;
    for (; std::cmp_less(gathered.size(), piece.type.getNumElements());
         ++offsets[*laneDim])
      gathered.push_back(readElement(offsets));
    return vector::FromElementsOp::create(b, piece.type, gathered);
  }

  auto load = [&]() -> SmallVector<Value> {
    SmallVector<Value> indices = getSourceIndices(offsets, laneDim);
    return {vector::TransferReadOp::create(
        b, piece.type, source, indices,
        AffineMap::getMinorIdentityMap(indices.size(), 1, b.getContext()),
        padding, getLaneMask(piece.start, piece.type),
        b.getBoolArrayAttr(true))};
  };
  auto pad = [&]() -> SmallVector<Value> {
    return {vector::BroadcastOp::create(b, piece.type, padding)};
  };
  SmallVector<unsigned> rowDims = guardedDims;
  llvm::erase(rowDims, *laneDim);
  return guard(isInside(offsets, rowDims), load, pad).front();
}

SmallVector<Value> Reader::run() {
  // Along a broadcast dimension, the pieces repeat.
  std::map<std::tuple<Offsets, int64_t, int64_t>, Value> known;
  SmallVector<Value> pieces;
  for (int64_t row = 0; row < layout.getNumRows(); ++row) {
    Offsets offsets = getRowOffsets(row);
    for (VectorPieces::Piece piece : layout.getRow()) {
      Value &value = known[{offsets, laneDim ? piece.start : 0,
                            piece.type.getNumElements()}];
      if (!value)
        value = readPiece(offsets, piece);
      pieces.push_back(value);
    }
  }
  return pieces;
}

SmallVector<Value> rota::unrollRead(OpBuilder &builder,
                                    vector::TransferReadOp read,
                                    int64_t lanes) {
  return Reader(builder, read, lanes).run();
}

//===----------------------------------------------------------------------===//
// Writer
//===----------------------------------------------------------------------===//

SmallVector<Value> Writer::writeRows(ValueRange pieces) {
  auto map = AffineMapAttr::get(
      AffineMap::get(limits.size(), 0, b.getAffineDimExpr(*laneDim)));
  auto rows = llvm::to_vector(llvm::seq(layout.getNumRows()));
  if (llvm::any_of(limitedDims, [&](unsigned dim) { return dim != laneDim; }))
    std::ranges::reverse(rows);

  SmallVector<VectorPieces::Piece> rowPieces = layout.getRow();
  Value destination = op.getBase();
  for (int64_t row : rows) {
    Offsets offsets = getRowOffsets(row);
    for (auto [piece, value] :
         llvm::zip(rowPieces, pieces.drop_front(row * rowPieces.size()))) {
      offsets[*laneDim] = piece.start;
      SmallVector<Value> indices = getClampedIndices(offsets, laneDim);
      auto write = vector::TransferWriteOp::create(
          b, value, destination, indices, map,
          getLaneMask(piece.start, piece.type), b.getBoolArrayAttr(true));
      if (write->getNumResults() != 0)
        destination = write.getResult();
    }
  }
  return asResults(destination);
}

SmallVector<Value> Writer::run(ValueRange pieces) {
  auto guardedDims = llvm::filter_to_vector(limitedDims, [&](unsigned dim) {
    return dim != laneDim && mayBeEmpty(dim);
  });
  return guard(
      isInside(Offsets(limits.size(), 0), guardedDims),
      [&] { return writeRows(pieces); },
      [&] { return asResults(op.getBase()); });
}

SmallVector<Value> rota::unrollWrite(OpBuilder &builder,
                                     vector::TransferWriteOp write,
                                     ValueRange pieces, int64_t lanes) {
  return Writer(builder, write, lanes).run(pieces);
}
