//===- RelayoutTiling.cpp - Tiles and elements of relayouts ---------------===//

#include "RelayoutModels.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace rota;

SmallVector<Choice> rota::cloneChoices(OpBuilder &builder, Operation *op,
                                       ValueRange position) {
  Block &body = op->getRegion(0).front();
  IRMapping mapping;
  mapping.map(body.getArguments(), position);
  for (Operation &nested : body.without_terminator())
    builder.clone(nested, mapping);
  SmallVector<Choice> choices = getChooseOp(op).getChoices();
  for (Choice &choice : choices) {
    choice.condition = mapping.lookupOrDefault(choice.condition);
    for (Value &index : choice.indices)
      index = mapping.lookupOrDefault(index);
  }
  return choices;
}

void rota::buildShiftedRegion(OpBuilder &builder, Operation *tile,
                              Operation *op, ArrayRef<OpFoldResult> origin) {
  Location loc = op->getLoc();
  Block &body = tile->getRegion(0).front();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&body);
  SmallVector<Value> position =
      getValueOrCreateConstantIndexOp(builder, loc, origin);
  for (auto [index, local] : llvm::zip_equal(position, body.getArguments()))
    index = builder.createOrFold<arith::AddIOp>(loc, local, index);
  ChooseOp::create(builder, loc, cloneChoices(builder, op, position));
}

static void buildMove(OpBuilder &builder, Operation *op, const Choice &choice,
                      ValueRange position) {
  Value chosen = getChosenOperand(op, choice);
  if (!chosen)
    return;
  std::pair<Value, ValueRange> from(chosen, choice.indices);
  std::pair<Value, ValueRange> to(getDomain(op).get(), position);
  if (isa<ScatterOp>(op))
    std::swap(from, to);
  Value element = from.first;
  if (isa<MemRefType>(element.getType()))
    element =
        memref::LoadOp::create(builder, op->getLoc(), element, from.second);
  memref::StoreOp::create(builder, op->getLoc(), element, to.first, to.second);
}

void rota::buildElementMove(OpBuilder &builder, Operation *op,
                            ValueRange position) {
  OpBuilder::InsertionGuard guard(builder);
  for (const Choice &choice : cloneChoices(builder, op, position)) {
    if (!choice.condition)
      return buildMove(builder, op, choice, position);
    auto branch = scf::IfOp::create(builder, op->getLoc(), choice.condition,
                                    /*withElseRegion=*/true);
    builder.setInsertionPoint(branch.thenYield());
    buildMove(builder, op, choice, position);
    builder.setInsertionPoint(branch.elseYield());
  }
}

static Value createSlice(OpBuilder &builder, Location loc, Value whole,
                         ArrayRef<OpFoldResult> offsets,
                         ArrayRef<OpFoldResult> sizes) {
  SmallVector<OpFoldResult> strides(sizes.size(), builder.getIndexAttr(1));
  if (isa<MemRefType>(whole.getType()))
    return memref::SubViewOp::create(builder, loc, whole, offsets, sizes,
                                     strides);
  // A slice would keep all of the empty tensor's buffer.
  if (auto empty = whole.getDefiningOp<tensor::EmptyOp>())
    return tensor::EmptyOp::create(builder, loc, sizes,
                                   empty.getType().getElementType());
  return tensor::ExtractSliceOp::create(builder, loc, whole, offsets, sizes,
                                        strides);
}

/// Upstream tiles a copy of the op, which it has put into the new loop.
static bool writesSharedTensor(Operation *op) {
  auto dest = dyn_cast<BlockArgument>(op->getOperands().back());
  return dest && dest.getOwner() == op->getBlock() &&
         isa<scf::ForallOp>(op->getParentOp());
}

namespace {
template <typename OpType>
struct RelayoutTiling
    : TilingInterface::ExternalModel<RelayoutTiling<OpType>, OpType> {
  using Indices = ArrayRef<OpFoldResult>;

  SmallVector<utils::IteratorType> getLoopIteratorTypes(Operation *op) const {
    return SmallVector<utils::IteratorType>(op->getRegion(0).getNumArguments(),
                                            utils::IteratorType::parallel);
  }

  SmallVector<Range> getIterationDomain(Operation *op,
                                        OpBuilder &builder) const {
    SmallVector<Range> ranges;
    for (unsigned dim : llvm::seq(op->getRegion(0).getNumArguments()))
      ranges.push_back({builder.getIndexAttr(0),
                        linalg::createFoldedDimOp(builder, op->getLoc(),
                                                  getDomain(op).get(), dim),
                        builder.getIndexAttr(1)});
    return ranges;
  }

  FailureOr<TilingResult> getTiledImplementation(Operation *op,
                                                 OpBuilder &builder,
                                                 Indices offsets,
                                                 Indices sizes) const {
    if (isa<ScatterOp>(op) && writesSharedTensor(op))
      return op->emitOpError("cannot be tiled with a forall: each iteration "
                             "would insert all of the destination")
                 .attachNote()
             << "use 'transform.rota.tile_relayout parallel', or tile its "
                "producer and use 'transform.rota.fuse_consumer'";
    Location loc = op->getLoc();
    Value slice =
        createSlice(builder, loc, getDomain(op).get(), offsets, sizes);
    SmallVector<Value> operands = op->getOperands();
    operands[getDomain(op).getOperandNumber()] = slice;
    auto tile = OpType::create(builder, loc, ValueRange(operands).drop_back(),
                               operands.back());
    buildShiftedRegion(builder, tile, op, offsets);

    TilingResult result{{tile}, tile->getResults(), {}};
    if (!slice.getDefiningOp<tensor::EmptyOp>())
      result.generatedSlices.push_back(slice.getDefiningOp());
    return result;
  }

  LogicalResult
  getResultTilePosition(Operation *op, OpBuilder &builder, unsigned,
                        Indices offsets, Indices sizes,
                        SmallVector<OpFoldResult> &resultOffsets,
                        SmallVector<OpFoldResult> &resultSizes) const {
    if (auto scatter = dyn_cast<ScatterOp>(op)) {
      resultSizes =
          tensor::getMixedSizes(builder, op->getLoc(), scatter.getDest());
      resultOffsets.assign(resultSizes.size(), builder.getIndexAttr(0));
    } else {
      resultOffsets.assign(offsets.begin(), offsets.end());
      resultSizes.assign(sizes.begin(), sizes.end());
    }
    return success();
  }

  /// Any element of a scatter's input might land in a tile of its result.
  FailureOr<TilingResult> generateResultTileValue(Operation *op,
                                                  OpBuilder &builder, unsigned,
                                                  Indices offsets,
                                                  Indices sizes) const {
    if (isa<ScatterOp>(op))
      return failure();
    return getTiledImplementation(op, builder, offsets, sizes);
  }

  LogicalResult generateScalarImplementation(Operation *op, OpBuilder &builder,
                                             Location,
                                             ValueRange position) const {
    if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
      return op->emitOpError("must be on buffers to become loops");
    buildElementMove(builder, op, position);
    return success();
  }
};
} // namespace

void rota::attachRelayoutTiling(MLIRContext &context) {
  GatherOp::attachInterface<RelayoutTiling<GatherOp>>(context);
  ScatterOp::attachInterface<RelayoutTiling<ScatterOp>>(context);
}
