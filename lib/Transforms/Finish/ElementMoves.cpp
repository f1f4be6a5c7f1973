//===- ElementMoves.cpp - Ops that only move elements ---------------------===//

#include "ElementMoves.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace rota;

using Indices = SmallVector<Value>;

/// Replaces `op` with one that sets each element of `dest` from its indices.
static LogicalResult replaceWithElements(
    RewriterBase &rewriter, Operation *op, Value dest,
    function_ref<Value(ImplicitLocOpBuilder &, Indices)> buildElement) {
  int64_t rank = cast<RankedTensorType>(dest.getType()).getRank();
  rewriter.replaceOpWithNewOp<linalg::GenericOp>(
      op, dest.getType(), ValueRange(), dest,
      rewriter.getMultiDimIdentityMap(rank),
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [&](OpBuilder &body, Location loc, ValueRange) {
        ImplicitLocOpBuilder builder(loc, body);
        Indices indices;
        for (int64_t dim : llvm::seq(rank))
          indices.push_back(linalg::IndexOp::create(builder, dim));
        linalg::YieldOp::create(builder, buildElement(builder, indices));
      });
  return success();
}

/// Reads `source`, or gives `padding` past the end of one of `paddedDims`.
static Value extractOrPad(ImplicitLocOpBuilder &builder, Value source,
                          const Indices &indices, ArrayRef<int64_t> paddedDims,
                          Value padding) {
  Value isInside = arith::ConstantIntOp::create(builder, 1, /*width=*/1);
  for (int64_t dim : paddedDims)
    isInside = arith::AndIOp::create(
        builder, isInside,
        arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, indices[dim],
                              tensor::DimOp::create(builder, source, dim)));
  auto read = [&](OpBuilder &body, Location loc) {
    Value element = tensor::ExtractOp::create(body, loc, source, indices);
    scf::YieldOp::create(body, loc, element);
  };
  auto pad = [&](OpBuilder &body, Location loc) {
    scf::YieldOp::create(body, loc, padding);
  };
  return scf::IfOp::create(builder, isInside, read, pad).getResult(0);
}

static LogicalResult decomposePack(linalg::PackOp op,
                                   PatternRewriter &rewriter) {
  Indices tiles = getValueOrCreateConstantIndexOp(rewriter, op.getLoc(),
                                                  op.getMixedTiles());
  auto read = [&](ImplicitLocOpBuilder &builder,
                  const Indices &packed) -> Value {
    Indices source(ArrayRef(packed).drop_back(tiles.size()));
    if (!op.getOuterDimsPerm().empty())
      applyPermutationToVector(source,
                               invertPermutationVector(op.getOuterDimsPerm()));
    for (auto [dim, tile, inner] :
         llvm::zip_equal(op.getInnerDimsPos(), tiles,
                         ArrayRef(packed).take_back(tiles.size())))
      source[dim] = arith::AddIOp::create(
          builder, arith::MulIOp::create(builder, source[dim], tile), inner);
    if (Value padding = op.getPaddingValue())
      return extractOrPad(builder, op.getSource(), source, op.getInnerDimsPos(),
                          padding);
    return tensor::ExtractOp::create(builder, op.getSource(), source);
  };
  return replaceWithElements(rewriter, op, op.getDest(), read);
}

static LogicalResult decomposeUnpack(linalg::UnPackOp op,
                                     PatternRewriter &rewriter) {
  Indices tiles = getValueOrCreateConstantIndexOp(rewriter, op.getLoc(),
                                                  op.getMixedTiles());
  auto read = [&](ImplicitLocOpBuilder &builder, Indices outer) -> Value {
    Indices inner;
    for (auto [dim, tile] : llvm::zip_equal(op.getInnerDimsPos(), tiles)) {
      inner.push_back(arith::RemUIOp::create(builder, outer[dim], tile));
      outer[dim] = arith::DivUIOp::create(builder, outer[dim], tile);
    }
    if (!op.getOuterDimsPerm().empty())
      applyPermutationToVector(outer, op.getOuterDimsPerm());
    llvm::append_range(outer, inner);
    return tensor::ExtractOp::create(builder, op.getSource(), outer);
  };
  return replaceWithElements(rewriter, op, op.getDest(), read);
}

/// Maps `position` in a gather's result or a scatter's source to the indices in
/// the tensor of `rank` whose `dims` are addressed by `coordinates`.
static Indices lookUpIndices(ImplicitLocOpBuilder &builder, ValueRange position,
                             TypedValue<RankedTensorType> coordinates,
                             ArrayRef<int64_t> dims, int64_t rank) {
  int64_t batchRank = coordinates.getType().getRank() - 1;
  Indices indices = position.drop_front(batchRank);
  bool hasUnitDims = std::ssize(indices) == rank;
  for (auto [i, dim] : llvm::enumerate(dims)) {
    Indices at = position.take_front(batchRank);
    at.push_back(arith::ConstantIndexOp::create(builder, i));
    Value coordinate = getValueOrCreateCastToIndexLike(
        builder, builder.getLoc(), builder.getIndexType(),
        tensor::ExtractOp::create(builder, coordinates, at));
    if (hasUnitDims)
      indices[dim] = coordinate;
    else
      indices.insert(indices.begin() + dim, coordinate);
  }
  return indices;
}

static LogicalResult decomposeGather(tensor::GatherOp op,
                                     PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(rewriter, loc, op.getIndices());
  sizes.pop_back();
  int64_t rank = op.getSource().getType().getRank();
  bool hasUnitDims = op.getType().getRank() == std::ssize(sizes) + rank;
  for (int64_t dim : llvm::seq(rank)) {
    if (!llvm::is_contained(op.getGatherDims(), dim))
      sizes.push_back(tensor::getMixedSize(rewriter, loc, op.getSource(), dim));
    else if (hasUnitDims)
      sizes.push_back(rewriter.getIndexAttr(1));
  }
  Value dest = tensor::EmptyOp::create(rewriter, loc, sizes,
                                       op.getType().getElementType());
  auto read = [&](ImplicitLocOpBuilder &builder,
                  const Indices &position) -> Value {
    return tensor::ExtractOp::create(builder, op.getSource(),
                                     lookUpIndices(builder, position,
                                                   op.getIndices(),
                                                   op.getGatherDims(), rank));
  };
  return replaceWithElements(rewriter, op, dest, read);
}

static LogicalResult decomposeScatter(tensor::ScatterOp op,
                                      PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Indices sizes = getValueOrCreateConstantIndexOp(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, op.getSource()));
  Indices zeros(sizes.size(), arith::ConstantIndexOp::create(rewriter, loc, 0));
  Indices ones(sizes.size(), arith::ConstantIndexOp::create(rewriter, loc, 1));
  auto write = [&](OpBuilder &body, Location, ValueRange position,
                   ValueRange dest) -> scf::ValueVector {
    ImplicitLocOpBuilder builder(loc, body);
    Value element =
        tensor::ExtractOp::create(builder, op.getSource(), position);
    Indices indices =
        lookUpIndices(builder, position, op.getIndices(), op.getScatterDims(),
                      op.getType().getRank());
    return {tensor::InsertOp::create(builder, element, dest[0], indices)};
  };
  rewriter.replaceOp(op, scf::buildLoopNest(rewriter, loc, zeros, sizes, ones,
                                            op.getDest(), write)
                             .results);
  return success();
}

static LogicalResult decomposeBitcast(tensor::BitcastOp op,
                                      PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type || !op.getSource().getType().hasRank())
    return failure();
  Location loc = op.getLoc();
  Value dest = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, op.getSource()),
      type.getElementType());
  dest = rewriter.createOrFold<tensor::CastOp>(loc, type, dest);
  // `arith` has no signed types. Casts to and from them vanish in LLVM.
  auto dropSign = [&](Type element) -> Type {
    return isa<IntegerType>(element)
               ? rewriter.getIntegerType(element.getIntOrFloatBitWidth())
               : element;
  };
  auto read = [&](ImplicitLocOpBuilder &builder, const Indices &indices) {
    auto retype = [&](Value value, Type to) -> Value {
      if (value.getType() == to)
        return value;
      return UnrealizedConversionCastOp::create(builder, to, value)
          .getResult(0);
    };
    Value bits = tensor::ExtractOp::create(builder, op.getSource(), indices);
    bits = arith::BitcastOp::create(builder, dropSign(type.getElementType()),
                                    retype(bits, dropSign(bits.getType())));
    return retype(bits, type.getElementType());
  };
  return replaceWithElements(rewriter, op, dest, read);
}

void rota::populateElementMovePatterns(RewritePatternSet &patterns) {
  patterns.add(decomposePack).add(decomposeUnpack);
  patterns.add(decomposeGather).add(decomposeScatter);
  patterns.add(decomposeBitcast);
}
