//===- SizeRules.cpp - What each op does to sizes -------------------------===//

#include "SizeRules.h"

#include "rota/Dialect/CollectiveOps.h"

#include "ShapeTensors.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using Predicate = SizeBuilder::Predicate;

static bool isBuffer(Type type) {
  return isa<TensorType, BaseMemRefType>(type);
}

/// Checks that a slice lies in `whole`, and returns its sizes.
template <typename OpTy>
static Facts checkSlice(SizeBuilder &b, OpTy op, Value whole) {
  Facts sizes = b.getScalars(op.getMixedSizes());
  b.requireNonNegative(sizes);
  Value isNonEmpty =
      b.compare(Predicate::ne, b.multiplyAll(sizes), b.getConstant(0));
  b.checkIf(isNonEmpty, [&] {
    for (auto [offset, size, stride, limit] :
         llvm::zip(b.getScalars(op.getMixedOffsets()), sizes,
                   b.getScalars(op.getMixedStrides()), b.getFacts(whole))) {
      Value steps = b.compute<arith::SubIOp>(size, b.getConstant(1));
      Value span = b.compute<arith::MulIOp>(steps, stride);
      b.requireInBounds(offset, limit);
      b.requireInBounds(b.compute<arith::AddIOp>(offset, span), limit);
    }
  });

  Facts kept;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (!dropped[dim])
      kept.push_back(size);
  return kept;
}

static Facts collapse(SizeBuilder &b, const Facts &sizes,
                      ArrayRef<ReassociationIndices> groups) {
  if (groups.empty())
    b.requireEqual(b.multiplyAll(sizes), b.getConstant(1));
  return llvm::map_to_vector<4>(groups, [&](ArrayRef<int64_t> group) {
    return b.multiplyAll(ArrayRef(sizes).slice(group.front(), group.size()));
  });
}

static Facts concatenate(SizeBuilder &b, tensor::ConcatOp op) {
  Facts sizes = b.getFacts(op.getInputs().front());
  for (Value input : op.getInputs().drop_front()) {
    for (auto [dim, size] : llvm::enumerate(b.getFacts(input))) {
      if (dim == op.getDim())
        sizes[dim] = b.compute<arith::AddIOp>(sizes[dim], size);
      else
        b.requireEqual(sizes[dim], size);
    }
  }
  return sizes;
}

static Facts pad(SizeBuilder &b, tensor::PadOp op) {
  Facts sizes = b.getFacts(op.getSource());
  for (const Facts &amounts : {b.getScalars(op.getMixedLowPad()),
                               b.getScalars(op.getMixedHighPad())}) {
    b.requireNonNegative(amounts);
    for (auto [size, amount] : llvm::zip_equal(sizes, amounts))
      size = b.compute<arith::AddIOp>(size, amount);
  }
  return sizes;
}

static Value extract(SizeBuilder &b, tensor::ExtractOp op) {
  std::optional<int64_t> position =
      op.getIndices().empty() ? 0 : getConstantIntValue(op.getIndices()[0]);
  return position ? getTensorElement(b, op.getTensor(), *position) : nullptr;
}

static Facts reshape(SizeBuilder &b, tensor::ReshapeOp op) {
  if (!op.getResultType().hasRank())
    return {};
  Facts sizes = b.getFacts(op.getResult());
  for (auto [dim, size] : llvm::enumerate(sizes)) {
    Value given = getTensorElement(b, op.getShape(), dim);
    if (given && !given.getType().isIndex())
      given = b.createOrFold<arith::IndexCastOp>(b.getIndexType(), given);
    size = given ? given : size;
  }
  b.requireNonNegative(sizes);
  if (op.getSource().getType().hasRank())
    b.requireEqual(b.multiplyAll(sizes),
                   b.multiplyAll(b.getFacts(op.getSource())));
  return sizes;
}

/// The sizes of a gather's result or a scatter's source, which has `rank`.
static Facts gather(SizeBuilder &b, Value indices, Value table,
                    ArrayRef<int64_t> dims, int64_t rank) {
  Facts sizes = b.getFacts(indices), tableSizes = b.getFacts(table);
  sizes.pop_back();
  bool hasUnitDims = std::ssize(sizes) + std::ssize(tableSizes) == rank;
  for (auto [dim, size] : llvm::enumerate(tableSizes))
    if (!llvm::is_contained(dims, dim))
      sizes.push_back(size);
    else if (hasUnitDims)
      sizes.push_back(b.getConstant(1));
  return sizes;
}

template <typename OpTy>
static void checkPacking(SizeBuilder &b, OpTy op, Value plain, Value packed,
                         bool mayBeRagged) {
  Facts sizes = b.getFacts(plain), tiles = b.getScalars(op.getMixedTiles());
  for (auto [dim, tile] : llvm::zip_equal(op.getInnerDimsPos(), tiles)) {
    b.require(Predicate::sgt, tile, b.getConstant(0));
    if (!mayBeRagged)
      b.requireEqual(b.compute<arith::RemSIOp>(sizes[dim], tile),
                     b.getConstant(0));
    sizes[dim] = b.compute<arith::CeilDivSIOp>(sizes[dim], tile);
  }
  if (!op.getOuterDimsPerm().empty())
    applyPermutationToVector(sizes, op.getOuterDimsPerm());
  llvm::append_range(sizes, tiles);
  b.requireEqual(sizes, b.getFacts(packed));
}

/// Checks that `image`, which is N x H x W x C, holds `tiles`, which are
/// alphaH x alphaW x tileH x tileW x N x C. The tiles of an input overlap.
static void checkWinogradTiles(SizeBuilder &b, const Facts &image,
                               const Facts &tiles,
                               linalg::WinogradConv2DFmr fmr, bool isInput) {
  auto [stride, filterSize] = linalg::getFmrFromWinogradConv2DFmr(fmr);
  b.requireEqual({image[0], image[3]}, {tiles[4], tiles[5]});
  for (int axis : {0, 1}) {
    Value reach = tiles[axis + 2];
    // An axis whose tiles have one element is not transformed.
    if (!b.isSame(tiles[axis], b.getConstant(1)))
      reach = b.compute<arith::AddIOp>(
          b.compute<arith::MulIOp>(reach, b.getConstant(stride)),
          b.getConstant(isInput ? filterSize - 1 : 0));
    b.require(Predicate::sle, reach, image[axis + 1]);
  }
}

/// The sizes of an op that lists its dynamic ones.
static Facts allocate(SizeBuilder &b, Value result, ValueRange dynamicSizes) {
  Facts sizes = b.getScalars(getMixedValues(
      cast<ShapedType>(result.getType()).getShape(), dynamicSizes, b));
  b.requireNonNegative(sizes);
  return sizes;
}

static Facts getDim(SizeBuilder &b, ShapedDimOpInterface op) {
  Facts sizes = b.getFacts(op.getShapedValue());
  Value index = b.getScalar(op.getDimension());
  if (!index || sizes.empty())
    return {};
  if (std::optional<int64_t> dim = getConstantIntValue(index))
    return *dim >= 0 && *dim < std::ssize(sizes) ? Facts{sizes[*dim]} : Facts();
  if (llvm::is_contained(sizes, Value()))
    return {};
  Value size = sizes.front();
  for (auto [dim, candidate] : llvm::enumerate(sizes))
    size = arith::SelectOp::create(
        b, b.compare(Predicate::eq, index, b.getConstant(dim)), candidate,
        size);
  return {size};
}

/// Picks one of two whole values.
static Facts select(SizeBuilder &b, arith::SelectOp op) {
  Value condition = b.getScalar(op.getCondition());
  Facts chosen = b.getFacts(op.getTrueValue());
  for (auto [fact, other] : llvm::zip(chosen, b.getFacts(op.getFalseValue()))) {
    if (!b.isSame(fact, other))
      fact = condition && fact && other
                 ? b.createOrFold<arith::SelectOp>(condition, fact, other)
                 : Value();
  }
  return chosen;
}

/// Checks that all shaped operands have one shape, and returns it.
static Facts unifyOperands(SizeBuilder &b, Operation *op) {
  Facts shape;
  for (Value operand : op->getOperands()) {
    if (!isBuffer(operand.getType()))
      continue;
    Facts sizes = b.getFacts(operand);
    b.requireEqual(shape, sizes);
    shape.resize(std::max(shape.size(), sizes.size()));
    for (auto [known, size] : llvm::zip(shape, sizes))
      known = known ? known : size;
  }
  return shape;
}

/// Checks the operands of `op`, and returns the facts of its results. For an op
/// with a destination, or of an unknown kind, returns none.
static Facts inferFacts(SizeBuilder &b, Operation *op) {
  return TypeSwitch<Operation *, Facts>(op)
      .Case([&](ShapedDimOpInterface dim) { return getDim(b, dim); })
      .Case([&](tensor::ExtractOp read) { return Facts{extract(b, read)}; })
      .Case<tensor::RankOp, memref::RankOp>([&](auto) {
        Value shaped = op->getOperand(0);
        size_t rank = b.getFacts(shaped).size();
        bool isKnown =
            rank != 0 || cast<ShapedType>(shaped.getType()).hasRank();
        return isKnown ? Facts{b.getConstant(rank)} : Facts();
      })
      .Case<tensor::EmptyOp, tensor::SplatOp, memref::AllocOp,
            memref::AllocaOp>([&](auto alloc) {
        return allocate(b, alloc.getResult(), alloc.getDynamicSizes());
      })
      .Case([&](tensor::GenerateOp generate) {
        return allocate(b, generate, generate.getDynamicExtents());
      })
      .Case([&](bufferization::AllocTensorOp alloc) {
        return alloc.getCopy() ? b.getFacts(alloc.getCopy())
                               : allocate(b, alloc, alloc.getDynamicSizes());
      })
      .Case([&](memref::ReinterpretCastOp view) {
        return b.getScalars(view.getMixedSizes());
      })
      .Case([&](memref::ViewOp view) {
        return allocate(b, view, view.getSizes());
      })
      .Case([&](memref::TransposeOp view) {
        return Facts(applyPermutationMap<Value>(view.getPermutation(),
                                                b.getFacts(view.getIn())));
      })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto slice) { return checkSlice(b, slice, slice.getSource()); })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto slice) {
            b.requireEqual(checkSlice(b, slice, slice.getDest()),
                           b.getFacts(slice.getSource()));
            return Facts();
          })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>([&](auto view) {
        return collapse(b, b.getFacts(view.getSrc()),
                        view.getReassociationIndices());
      })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto view) {
        Facts sizes = b.getScalars(view.getMixedOutputShape());
        b.requireNonNegative(sizes);
        b.requireEqual(collapse(b, sizes, view.getReassociationIndices()),
                       b.getFacts(view.getSrc()));
        return sizes;
      })
      .Case([&](tensor::ConcatOp concat) { return concatenate(b, concat); })
      .Case([&](tensor::PadOp padOp) { return pad(b, padOp); })
      .Case([&](tensor::ReshapeOp view) { return reshape(b, view); })
      .Case([&](tensor::GatherOp read) {
        return gather(b, read.getIndices(), read.getSource(),
                      read.getGatherDims(), read.getType().getRank());
      })
      .Case([&](tensor::ScatterOp write) {
        Facts source = b.getFacts(write.getSource());
        b.requireEqual(source, gather(b, write.getIndices(), write.getDest(),
                                      write.getScatterDims(), source.size()));
        return b.getFacts(write.getDest());
      })
      .Case([&](linalg::PackOp pack) {
        checkPacking(b, pack, pack.getSource(), pack.getDest(),
                     pack.getPaddingValue() != nullptr);
        return Facts();
      })
      .Case([&](linalg::UnPackOp unpack) {
        checkPacking(b, unpack, unpack.getDest(), unpack.getSource(),
                     /*mayBeRagged=*/true);
        return Facts();
      })
      .Case([&](linalg::WinogradFilterTransformOp transform) {
        Facts filter = b.getFacts(transform.getFilter());
        b.requireEqual(
            {filter[3], filter[0]},
            ArrayRef(b.getFacts(transform.getOutput())).take_back(2));
        return Facts();
      })
      .Case([&](linalg::WinogradInputTransformOp transform) {
        checkWinogradTiles(b, b.getFacts(transform.getInput()),
                           b.getFacts(transform.getOutput()),
                           transform.getFmr(), /*isInput=*/true);
        return Facts();
      })
      .Case([&](linalg::WinogradOutputTransformOp transform) {
        checkWinogradTiles(b, b.getFacts(transform.getOutput()),
                           b.getFacts(transform.getValue()), transform.getFmr(),
                           /*isInput=*/false);
        return Facts();
      })
      .Case<tensor::CastOp, tensor::BitcastOp, memref::CastOp, memref::CopyOp,
            memref::AssumeAlignmentOp, memref::MemorySpaceCastOp,
            linalg::SoftmaxOp, bufferization::CloneOp,
            bufferization::MaterializeInDestinationOp,
            bufferization::ToBufferOp, bufferization::ToTensorOp>(
          [&](auto) { return unifyOperands(b, op); })
      .Default([&](Operation *) {
        auto choice = dyn_cast<arith::SelectOp>(op);
        if (choice && !isa<ShapedType>(choice.getCondition().getType()))
          return select(b, choice);
        return op->hasTrait<OpTrait::Elementwise>() ? unifyOperands(b, op)
                                                    : Facts();
      });
}

/// Repeats `op` in the size function if it is arithmetic on known scalars.
static LogicalResult repeatArithmetic(SizeBuilder &b, Operation *op) {
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (op->getNumResults() == 0 || op->getNumRegions() != 0 ||
      !isMemoryEffectFree(op) ||
      !llvm::all_of(op->getOperandTypes(), isScalar) ||
      !llvm::all_of(op->getResultTypes(), isScalar))
    return failure();
  // An op such as `linalg.index` takes its value from where it stands.
  if (op->getNumOperands() == 0 && !op->hasTrait<OpTrait::ConstantLike>())
    return failure();
  IRMapping operands;
  for (Value operand : op->getOperands()) {
    if (!b.getScalar(operand))
      return failure();
    operands.map(operand, b.getScalar(operand));
  }

  Operation *copy = b.clone(*op, operands);
  SmallVector<Value> values;
  if (failed(b.tryFold(copy, values)) || values.empty())
    values = copy->getResults();
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
    b.setFacts(result, {value});
  return success();
}

void rota::applySizeRule(SizeBuilder &builder, Operation *op) {
  for (Value result : op->getResults())
    builder.forget(result);
  if (succeeded(repeatArithmetic(builder, op)))
    return;
  Facts facts = inferFacts(builder, op);
  auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op);
  for (OpResult result : op->getResults()) {
    if (destinationStyle && isa<TensorType>(result.getType()))
      facts =
          builder.getFacts(destinationStyle.getTiedOpOperand(result)->get());
    else if (auto collective = dyn_cast<CollectiveOp>(op))
      facts = builder.getFacts(collective.getTiedInit(result));
    builder.setFacts(result, facts);
  }
}

void rota::checkElementAccess(SizeBuilder &builder, Operation *op) {
  auto check = [&](Value buffer, ValueRange indices) {
    for (auto [index, size] : llvm::zip(indices, builder.getFacts(buffer)))
      builder.requireInBounds(builder.getScalar(index), size);
  };
  TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractOp read) {
        check(read.getTensor(), read.getIndices());
      })
      .Case([&](tensor::InsertOp write) {
        check(write.getDest(), write.getIndices());
      })
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto access) { check(access.getMemref(), access.getIndices()); });
}
