//===- TileAccess.cpp - The loads and stores of a tile --------------------===//

#include "TileAccess.h"

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/ElementBytes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

/// `at`, with 0 for each loop that `user` does not depend on.
template <typename MapOrIndex>
static Offsets keepUsed(MapOrIndex user, Offsets at) {
  for (auto [loop, offset] : llvm::enumerate(at))
    if (!user.isFunctionOfDim(loop))
      offset = 0;
  return at;
}

SmallVector<Value> TileAccess::buildIndices(AffineMap map, const Offsets &at) {
  Location loc = builder.getLoc();
  AffineExpr start, end;
  bindSymbols(builder.getContext(), start, end);
  auto buildPlace = [&](const Span &span, int64_t offset) {
    if (!span.end || offset == 0)
      return affine::makeComposedFoldedAffineApply(
          builder, loc, start + std::min(offset, span.size - 1), {span.start});
    return affine::makeComposedFoldedAffineMin(
        builder, loc,
        AffineMap::get(0, 2, {start + offset, end - 1}, builder.getContext()),
        {span.start, span.end});
  };
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr index) {
    Value &built = indices[{index.getAsOpaquePointer(), keepUsed(index, at)}];
    if (built)
      return built;
    SmallVector<OpFoldResult> places(spans.size(), builder.getIndexAttr(0));
    for (auto [loop, span] : llvm::enumerate(spans))
      if (index.isFunctionOfDim(loop))
        places[loop] = buildPlace(span, at[loop]);
    built = getValueOrCreateConstantIndexOp(
        builder, loc,
        affine::makeComposedFoldedAffineApply(
            builder, loc, AffineMap::get(spans.size(), 0, index), places));
    return built;
  });
}

Value TileAccess::buildIndex(unsigned loop, const Offsets &at) {
  Value first = buildIndices(
      AffineMap::get(spans.size(), 0, builder.getAffineDimExpr(loop)), at)[0];
  if (loop != vectorLoop)
    return first;
  Value starts = broadcast(first);
  return arith::AddIOp::create(
      builder, starts, vector::StepOp::create(builder, starts.getType()));
}

bool TileAccess::isFull(const Offsets &at) const {
  return vectorLoop < 0 || (!spans[vectorLoop].end &&
                            at[vectorLoop] + lanes <= spans[vectorLoop].size);
}

Value TileAccess::buildMask(const Offsets &at, int64_t length, int64_t stride,
                            int64_t skipped) {
  if (isFull(at))
    return nullptr;
  const Span &span = spans[vectorLoop];
  AffineExpr start, end;
  bindSymbols(builder.getContext(), start, end);
  AffineExpr size =
      span.end ? end - start : builder.getAffineConstantExpr(span.size);
  OpFoldResult count = affine::makeComposedFoldedAffineApply(
      builder, builder.getLoc(),
      AffineMap::get(0, 2, (size - at[vectorLoop] - 1) * stride + 1 - skipped),
      {span.start, span.end ? span.end : span.start});
  return vector::CreateMaskOp::create(
      builder, VectorType::get(length, builder.getI1Type()),
      ArrayRef<OpFoldResult>(count));
}

Value TileAccess::buildMask(const Offsets &at) {
  if (isFull(at))
    return nullptr;
  Value &mask = masks[at[vectorLoop]];
  if (!mask)
    mask = buildMask(at, lanes, /*stride=*/1, /*skipped=*/0);
  return mask;
}

Value TileAccess::broadcast(Value value) {
  if (vectorLoop < 0 || isa<VectorType>(value.getType()))
    return value;
  Value &spread = broadcasts[value];
  if (!spread)
    spread = vector::BroadcastOp::create(
        builder, VectorType::get(lanes, value.getType()), value);
  return spread;
}

int64_t TileAccess::getLaneStride(AffineMap map) const {
  AffineExpr lane = getAffineDimExpr(vectorLoop, map.getContext());
  AffineExpr last = map.getResults().back();
  AffineMap others = map.dropResult(map.getNumResults() - 1);
  // A vector starts at a multiple of its length, and so stays in its panel.
  if (auto place = dyn_cast<AffineBinaryOpExpr>(last);
      place && last == lane % place.getRHS() &&
      place.getRHS().isMultipleOf(lanes) &&
      !others
           .replace(lane.floorDiv(place.getRHS()),
                    getAffineConstantExpr(0, map.getContext()),
                    map.getNumDims(), 0)
           .isFunctionOfDim(vectorLoop))
    return 1;
  auto stride = dyn_cast<AffineConstantExpr>(simplifyAffineExpr(
      last.replace(lane, lane + 1) - last, map.getNumDims(), 0));
  return stride && !others.isFunctionOfDim(vectorLoop) ? stride.getValue() : 0;
}

Offsets TileAccess::getLane(Offsets at, int64_t lane) const {
  at[vectorLoop] += lane;
  return at;
}

/// The map of a transfer along one dimension, by default the last.
static AffineMap getTransferMap(ValueRange indices,
                                std::optional<unsigned> dimension) {
  return AffineMap::get(indices.size(), 0,
                        getAffineDimExpr(dimension.value_or(indices.size() - 1),
                                         indices.front().getContext()));
}

Value TileAccess::readVector(Value tensor, ValueRange indices, int64_t length,
                             Value mask, std::optional<unsigned> dimension) {
  Type element = getElementTypeOrSelf(tensor);
  Value padding =
      arith::ConstantOp::create(builder, builder.getZeroAttr(element));
  return vector::TransferReadOp::create(
      builder, VectorType::get(length, element), tensor, indices,
      getTransferMap(indices, dimension), padding, mask,
      builder.getBoolArrayAttr(true));
}

Value TileAccess::loadStrided(MappedTensor source, const Offsets &at,
                              int64_t stride) {
  // The two halves overlap, so that no element lies past the last.
  int64_t half = lanes * stride / 2, overlap = stride - 1;
  SmallVector<Value> place = buildIndices(source.map, at);
  Value low = readVector(source.tensor, place, half,
                         buildMask(at, half, stride, /*skipped=*/0));
  place.back() = arith::AddIOp::create(
      builder, place.back(),
      arith::ConstantIndexOp::create(builder, half - overlap));
  Value high = readVector(source.tensor, place, half,
                          buildMask(at, half, stride, half - overlap));
  return vector::ShuffleOp::create(
      builder, low, high,
      llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
        return stride * lane + (stride * lane >= half ? overlap : 0);
      }));
}

Value TileAccess::loadTransposed(MappedTensor source, const Offsets &at) {
  auto across = dyn_cast<AffineDimExpr>(source.map.getResults().back());
  if (!across || across.getPosition() == vectorLoop ||
      !findDimension(source.map, across.getPosition()))
    return nullptr;
  unsigned loop = across.getPosition();
  Offsets corner = keepUsed(source.map, at);
  corner[loop] -= at[loop] % lanes;
  if (spans[loop].end || corner[loop] + lanes > spans[loop].size)
    return nullptr;
  return shuffler.collect(
      llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
        Offsets start = getLane(corner, lane);
        Value &row = loads[{source.tensor.getAsOpaquePointer(),
                            source.map.getAsOpaquePointer(), start, true}];
        if (!row)
          row =
              readVector(source.tensor, buildIndices(source.map, start), lanes);
        return Lane{row, at[loop] % lanes};
      }));
}

Value TileAccess::loadOnce(MappedTensor source, const Offsets &at) {
  auto loadScalar = [&](const Offsets &place) -> Value {
    return tensor::ExtractOp::create(builder, source.tensor,
                                     buildIndices(source.map, place));
  };
  if (vectorLoop < 0 || !source.map.isFunctionOfDim(vectorLoop))
    return loadScalar(at);
  int64_t stride = getLaneStride(source.map);
  if (stride == 1) {
    SmallVector<Value> place = buildIndices(source.map, at);
    return readVector(source.tensor, place, lanes, buildMask(at));
  }
  if (stride == 2 || stride == 4)
    return loadStrided(source, at, stride);
  if (Value column = loadTransposed(source, at))
    return column;
  if (auto dimension = findDimension(source.map, vectorLoop)) {
    SmallVector<Value> place = buildIndices(source.map, at);
    return readVector(source.tensor, place, lanes, buildMask(at), dimension);
  }
  SmallVector<Value> elements =
      llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
        return loadScalar(getLane(at, lane));
      });
  return vector::FromElementsOp::create(
      builder, VectorType::get(lanes, elements.front().getType()), elements);
}

Value TileAccess::load(MappedTensor source, const Offsets &at) {
  if (!isa<TensorType>(source.tensor.getType()))
    return source.tensor;
  Value &loaded =
      loads[{source.tensor.getAsOpaquePointer(),
             source.map.getAsOpaquePointer(), keepUsed(source.map, at), false}];
  if (!loaded)
    loaded = loadOnce(source, at);
  return loaded;
}

Value TileAccess::store(Value value, MappedTensor destination,
                        const Offsets &at) {
  auto [tensor, map] = destination;
  if (vectorLoop < 0 || !map.isFunctionOfDim(vectorLoop))
    return tensor::InsertOp::create(builder, value, tensor,
                                    buildIndices(map, at));
  value = broadcast(value);
  if (auto dimension = findDimension(map, vectorLoop);
      dimension || getLaneStride(map) == 1) {
    SmallVector<Value> place = buildIndices(map, at);
    return vector::TransferWriteOp::create(
               builder, value, tensor, place,
               AffineMapAttr::get(getTransferMap(place, dimension)),
               buildMask(at), builder.getBoolArrayAttr(true))
        .getResult();
  }
  // Lanes past the end land on the last element, so its own lane comes later.
  int64_t count = std::min(lanes, spans[vectorLoop].size - at[vectorLoop]);
  for (int64_t lane : llvm::reverse(llvm::seq(count))) {
    Value element = vector::ExtractOp::create(builder, value, lane);
    tensor = tensor::InsertOp::create(builder, element, tensor,
                                      buildIndices(map, getLane(at, lane)));
  }
  return tensor;
}

void TileAccess::prefetch(MappedTensor source, const Offsets &at,
                          int64_t distance) {
  constexpr int64_t kLineBytes = 64;
  int64_t bytes = getElementBytes(getElementTypeOrSelf(source.tensor));
  if (distance == 0 || vectorLoop < 0 ||
      !source.map.isFunctionOfDim(vectorLoop) ||
      getLaneStride(source.map) != 1 || keepUsed(source.map, at) != at ||
      at[vectorLoop] * bytes % kLineBytes != 0)
    return;
  SmallVector<Value> place = buildIndices(source.map, at);
  place.back() = arith::AddIOp::create(
      builder, place.back(), arith::ConstantIndexOp::create(builder, distance));
  PrefetchOp::create(builder, source.tensor, place, /*locality=*/3);
}
