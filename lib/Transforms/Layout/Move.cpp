//===- Move.cpp - The index map of each relayout op -----------------------===//

#include "Move.h"

#include "MapRegions.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using Fit = Embedding::Fit;
using Axes = SmallVector<Embedding::Axis, 0>;

//===----------------------------------------------------------------------===//
// Both directions
//===----------------------------------------------------------------------===//

Cases Move::pull(IndexAlgebra &algebra, ArrayRef<IndexExpr> index) const {
  Cases cases;
  for (const auto &[tensor, embedding] : sources) {
    cases.push_back(resultIsPart ? embedding.embed(algebra, index)
                                 : embedding.locate(algebra, index));
    cases.back().target = tensor;
  }
  if (hasRest) {
    cases.push_back({{}, rest});
    if (cases.back().getShaped())
      cases.back().index.assign(index.begin(), index.end());
  }
  cases.back().conditions.clear();
  return cases;
}

Case Move::push(IndexAlgebra &algebra, ArrayRef<IndexExpr> index) const {
  const Embedding &embedding = sources.front().embedding;
  return resultIsPart ? embedding.locate(algebra, index)
                      : embedding.embed(algebra, index);
}

bool Move::canPush() const {
  return sources.size() == 1 && !sources.front().embedding.repeats();
}

bool Move::isBijection() const {
  return canPush() &&
         llvm::all_of(sources.front().embedding.axes,
                      [](const auto &axis) { return axis.fit == Fit::Exact; });
}

//===----------------------------------------------------------------------===//
// Each op
//===----------------------------------------------------------------------===//

/// The input of `op`, if the body only yields that, and so converts nothing.
static OpOperand *getCopiedInput(linalg::LinalgOp op) {
  Block *body = op.getBlock();
  if (op.getNumDpsInputs() != 1 || op.getNumDpsInits() != 1 ||
      op.getNumReductionLoops() != 0 || !llvm::hasSingleElement(*body) ||
      body->back().getOperand(0) != body->getArgument(0) ||
      !op.getIndexingMapsArray().back().isPermutation())
    return nullptr;
  return op.getDpsInputOperand(0);
}

/// The value of every element, if `tensor` is a fill.
static Value getFilledValue(Value tensor) {
  auto op = tensor.getDefiningOp<linalg::LinalgOp>();
  OpOperand *input = op ? getCopiedInput(op) : nullptr;
  return input && !isa<ShapedType>(input->get().getType()) ? input->get()
                                                           : nullptr;
}

static Axes getIdentityAxes(Value tensor) {
  return llvm::map_to_vector<0>(
      llvm::seq(cast<ShapedType>(tensor.getType()).getRank()),
      [](int64_t dim) { return Embedding::Axis{{dim}}; });
}

static Axes getReshapeAxes(ArrayRef<ReassociationIndices> groups) {
  return llvm::map_to_vector<0>(groups, [](const ReassociationIndices &group) {
    return Embedding::Axis{group};
  });
}

template <typename PackOrUnpack>
static Axes getPackAxes(PackOrUnpack op, Value unpacked, Fit fit) {
  Axes axes = getIdentityAxes(unpacked);
  if (!op.getOuterDimsPerm().empty())
    applyPermutationToVector(axes,
                             invertPermutationVector(op.getOuterDimsPerm()));
  int64_t inner = std::ssize(axes);
  for (int64_t dim : op.getInnerDimsPos()) {
    axes[dim].digits.push_back(inner++);
    axes[dim].fit = fit;
  }
  return axes;
}

namespace {
class Describer {
public:
  Describer(IndexAlgebra &algebra, Value result)
      : algebra(algebra), result(result) {}

  using Described = std::optional<Move>;

  Described describe(tensor::CastOp op) {
    return partOf(op.getSource(), getIdentityAxes(result));
  }
  Described describe(tensor::ExpandShapeOp op) {
    return partOf(op.getSrc(), getReshapeAxes(op.getReassociationIndices()));
  }
  Described describe(tensor::CollapseShapeOp op) {
    return wholeOf(op.getSrc(), getReshapeAxes(op.getReassociationIndices()));
  }
  Described describe(tensor::ExtractSliceOp op) {
    return partOf(op.getSource(), getSliceAxes(op));
  }
  Described describe(tensor::InsertSliceOp op) {
    return withRest(wholeOf(op.getSource(), getSliceAxes(op)), op.getDest());
  }
  Described describe(linalg::UnPackOp op) {
    return wholeOf(op.getSource(), getPackAxes(op, result, Fit::Overhanging));
  }

  Described describe(linalg::PackOp op) {
    Value padding = op.getPaddingValue();
    Move move = partOf(op.getSource(),
                       getPackAxes(op, op.getSource(),
                                   padding ? Fit::Overhanging : Fit::Exact));
    return padding ? withRest(move, padding) : move;
  }

  Described describe(tensor::PadOp op) {
    Value padding = op.getConstantPaddingValue();
    if (!padding)
      return std::nullopt;
    Axes axes = getIdentityAxes(result);
    for (auto [axis, low, high] :
         llvm::zip_equal(axes, op.getMixedLowPad(), op.getMixedHighPad()))
      if (!isZeroInteger(low) || !isZeroInteger(high))
        axis = {axis.digits, Fit::Inside, algebra.read(low)};
    return withRest(wholeOf(op.getSource(), axes), padding);
  }

  Described describe(tensor::ConcatOp op) {
    Move move{{}, /*resultIsPart=*/false};
    Axes axes = getIdentityAxes(result);
    Embedding::Axis &joined = axes[op.getDim()];
    joined.fit = Fit::Inside;
    for (Value input : op.getInputs()) {
      move.sources.append(wholeOf(input, axes).sources);
      joined.offset = joined.offset + algebra.readSize(input, op.getDim());
    }
    return move;
  }

  /// Copies, transposes, broadcasts and fills, named or not.
  Described describe(linalg::LinalgOp op) {
    if (Value filled = getFilledValue(result))
      return withRest({}, filled);
    OpOperand *input = getCopiedInput(op);
    // A copy into an allocation asks for a buffer.
    if (!input ||
        op.getDpsInits()[0].getDefiningOp<bufferization::AllocTensorOp>())
      return std::nullopt;
    AffineMap map = op.getMatchingIndexingMap(input).compose(
        inversePermutation(op.getIndexingMapsArray().back()));
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
      return std::nullopt;
    Axes axes;
    for (AffineExpr index : map.getResults()) {
      auto dim = dyn_cast<AffineDimExpr>(index);
      axes.push_back(dim ? Embedding::Axis{{dim.getPosition()}}
                         : Embedding::Axis{{}, Fit::Inside});
    }
    return partOf(input->get(), axes);
  }

private:
  template <typename Slice>
  Axes getSliceAxes(Slice op) {
    llvm::SmallBitVector dropped = op.getDroppedDims();
    Axes axes;
    int64_t kept = 0;
    for (auto [dim, offset, stride] :
         llvm::enumerate(op.getMixedOffsets(), op.getMixedStrides())) {
      axes.push_back(
          {{}, Fit::Inside, algebra.read(offset), algebra.read(stride)});
      if (!dropped[dim])
        axes.back().digits.push_back(kept++);
    }
    return axes;
  }

  Index getSizes(Value tensor) { return Index(algebra.readSizes(tensor)); }

  Move partOf(Value source, const Axes &axes) {
    return {{{source, {axes, getSizes(result), getSizes(source)}}}, true};
  }
  Move wholeOf(Value source, const Axes &axes) {
    return {{{source, {axes, getSizes(source), getSizes(result)}}}, false};
  }

  static Move withRest(Move move, Value rest) {
    move.hasRest = true;
    if (Value filled = getFilledValue(rest))
      rest = filled;
    if (!rest.getDefiningOp<tensor::EmptyOp>())
      move.rest = isa<ShapedType>(rest.getType()) ? rest : getPadding(rest);
    return move;
  }

  IndexAlgebra &algebra;
  Value result;
};
} // namespace

std::optional<Move> rota::describeMove(IndexAlgebra &algebra, Operation *op) {
  auto isPlain = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return (!tensor || !tensor.getEncoding()) &&
           !isa<ShapedType>(tensor ? tensor.getElementType() : type);
  };
  if (op->getNumResults() != 1 ||
      !llvm::all_of(op->getOperandTypes(), isPlain) ||
      !isPlain(op->getResult(0).getType()))
    return std::nullopt;
  Describer describer(algebra, op->getResult(0));
  return TypeSwitch<Operation *, std::optional<Move>>(op)
      .Case<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp,
            tensor::ExtractSliceOp, tensor::InsertSliceOp, tensor::PadOp,
            tensor::ConcatOp, linalg::PackOp, linalg::UnPackOp,
            linalg::LinalgOp>(
          [&](auto typed) { return describer.describe(typed); })
      .Default(std::nullopt);
}

bool rota::isTensorView(Operation *op) {
  return isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp,
             tensor::ExtractSliceOp>(op);
}
