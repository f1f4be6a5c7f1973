//===- Sample.cpp - Computes only some slabs of the results ---------------===//
//
// A slab of a result is a slice of its producer's result, which the producer
// can compute from slices of its operands, and so on up to the arguments. Where
// a producer cannot be sliced it is computed whole, so each choice of slabs is
// built and then judged by what it costs.
//
//===----------------------------------------------------------------------===//

#include "Sample.h"

#include "rota/Check/Profile.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Transforms/RegionUtils.h"

#include <map>

using namespace rota;

namespace {
class Slicer {
public:
  explicit Slicer(MLIRContext *context) : builder(context) {}

  /// A box of `value`, computed with as little as possible of the rest of it.
  Value slice(Value value, ArrayRef<int64_t> offsets, ArrayRef<int64_t> sizes);

private:
  Value sliceProducer(tensor::ExtractSliceOp box);

  OpBuilder builder;
  /// Without this, a chain of diamonds would be sliced once for each path.
  std::map<std::tuple<void *, Extents, Extents>, Value> known;
};
} // namespace

/// Whether a box of the result reads a box of each operand, in the same way
/// wherever it lies.
static bool isSliceable(Operation *op) {
  auto linalgOp = dyn_cast_or_null<linalg::LinalgOp>(op);
  if (!linalgOp || !linalgOp.hasPureTensorSemantics() ||
      linalgOp.hasDynamicShape())
    return false;
  return isa<linalg::ConvolutionOpInterface>(op) ||
         llvm::all_of(linalgOp.getIndexingMapsArray(), [](AffineMap map) {
           return map.isProjectedPermutation(/*allowZeroInResults=*/true);
         });
}

Value Slicer::sliceProducer(tensor::ExtractSliceOp box) {
  Value source = box.getSource();
  if (source.getDefiningOp<tensor::EmptyOp>())
    return tensor::EmptyOp::create(builder, box.getLoc(), box.getType(),
                                   ValueRange());
  if (!isSliceable(source.getDefiningOp()))
    return box;
  FailureOr<TilingResult> tiled = tensor::replaceExtractSliceWithTiledProducer(
      builder, box, cast<OpResult>(source));
  if (failed(tiled) || tiled->tiledValues.front().getType() != box.getType())
    return box;

  for (Operation *op : tiled->generatedSlices) {
    auto operand = dyn_cast<tensor::ExtractSliceOp>(op);
    if (operand && operand.getOffsets().empty() && operand.getSizes().empty() &&
        operand.hasUnitStride())
      operand.replaceAllUsesWith(slice(operand.getSource(),
                                       operand.getStaticOffsets(),
                                       operand.getStaticSizes()));
  }
  return tiled->tiledValues.front();
}

Value Slicer::slice(Value value, ArrayRef<int64_t> offsets,
                    ArrayRef<int64_t> sizes) {
  if (cast<ShapedType>(value.getType()).getShape() == sizes)
    return value;
  Value &result = known[{value.getAsOpaquePointer(), offsets, sizes}];
  if (result)
    return result;

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(value);
  SmallVector<OpFoldResult> strides(sizes.size(), builder.getIndexAttr(1));
  result = sliceProducer(tensor::ExtractSliceOp::create(
      builder, value.getLoc(), value,
      getAsIndexOpFoldResult(builder.getContext(), offsets),
      getAsIndexOpFoldResult(builder.getContext(), sizes), strides));
  return result;
}

static Value skipCast(Value value) {
  auto cast = value.getDefiningOp<tensor::CastOp>();
  return cast ? cast.getSource() : value;
}

/// Empty unless the result is a tensor of a static shape.
static ArrayRef<int64_t> getResultShape(func::FuncOp function, unsigned index) {
  Value result = skipCast(function.front().getTerminator()->getOperand(index));
  auto type = dyn_cast<RankedTensorType>(result.getType());
  return type && type.hasStaticShape() ? type.getShape() : ArrayRef<int64_t>();
}

namespace {
/// A result, and the dimension to cut it across; none to keep it whole.
struct Cut {
  unsigned result;
  std::optional<unsigned> dimension;
};
} // namespace

/// Makes `function` return the slabs of `cuts`, and compute nothing else.
static std::vector<Slab> applyCuts(func::FuncOp function, ArrayRef<Cut> cuts) {
  Operation *terminator = function.front().getTerminator();
  Slicer slicer(function.getContext());
  std::vector<Slab> slabs;
  SmallVector<Value> values;
  for (auto [result, dimension] : cuts) {
    Value value = skipCast(terminator->getOperand(result));
    if (!dimension) {
      slabs.push_back({result});
      values.push_back(value);
      continue;
    }
    Extents sizes = getResultShape(function, result);
    Extents offsets(sizes.size(), 0);
    int64_t extent = sizes[*dimension];
    int64_t thickness = sizes[*dimension] = llvm::divideCeilSigned(extent, 256);
    // The inner slabs lie at no round fraction, as tiles begin at those.
    SmallVector<int64_t> starts = {0, extent - thickness};
    if (extent >= 32)
      starts.append({extent * 5 / 17, extent * 13 / 19});
    for (int64_t start : starts) {
      offsets[*dimension] = start;
      slabs.push_back({result, *dimension, start});
      values.push_back(slicer.slice(value, offsets, sizes));
    }
  }

  terminator->setOperands(values);
  function.setType(FunctionType::get(function.getContext(),
                                     function.getArgumentTypes(),
                                     ValueRange(values).getTypes()));
  function.removeResAttrsAttr();
  IRRewriter rewriter(function.getContext());
  std::ignore = runRegionDCE(rewriter, function->getRegions());
  return slabs;
}

static double getCost(func::FuncOp function, ArrayRef<Cut> cuts) {
  OwningOpRef<func::FuncOp> copy = function.clone();
  applyCuts(*copy, cuts);
  return getProfile(*copy, /*guess=*/1).cost;
}

/// Cuts across two dimensions take in every edge of a result.
static SmallVector<Cut> chooseCuts(func::FuncOp function, unsigned result,
                                   double budget) {
  ArrayRef<int64_t> shape = getResultShape(function, result);
  auto dimensions = llvm::to_vector(llvm::seq<unsigned>(shape.size()));
  llvm::sort(dimensions, [&](unsigned a, unsigned b) {
    return std::pair(-shape[a], a) < std::pair(-shape[b], b);
  });
  SmallVector<Cut> cuts;
  for (unsigned dimension : dimensions) {
    Cut cut = {result, dimension};
    if (cuts.size() < 2 && shape[dimension] > 2 &&
        getCost(function, cut) < budget)
      cuts.push_back(cut);
  }
  if (cuts.empty())
    cuts.push_back({result, std::nullopt});
  return cuts;
}

std::optional<std::vector<Slab>> rota::sampleResults(func::FuncOp function) {
  if (!function.getBody().hasOneBlock() ||
      llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<MemRefType>))
    return std::nullopt;
  double fullCost = getProfile(function, /*guess=*/1).cost;

  IRRewriter rewriter(function.getContext());
  for (auto softmax :
       llvm::make_early_inc_range(function.getOps<linalg::SoftmaxOp>())) {
    FailureOr<SmallVector<Value>> parts = softmax.decomposeOperation(rewriter);
    if (succeeded(parts))
      rewriter.replaceOp(softmax, *parts);
  }

  SmallVector<Cut> cuts;
  for (unsigned result = 0; result < function.getNumResults(); ++result)
    cuts.append(chooseCuts(function, result, fullCost / 4));
  if (getCost(function, cuts) >= fullCost / 2)
    return std::nullopt;
  return applyCuts(function, cuts);
}
