//===- Accesses.cpp - The elements that an op touches ---------------------===//

#include "Accesses.h"

#include "rota/Dialect/StreamOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;
using namespace rota::tracking;

/// The lanes that one `AccessOperands::mask` covers.
static constexpr int64_t kMaskLanes = 64;

bool tracking::accessesBoxes(linalg::LinalgOp op) {
  return llvm::all_of(op.getIndexingMapsArray(),
                      [](AffineMap map) {
                        return map.isProjectedPermutation(
                            /*allowZeroInResults=*/true);
                      }) &&
         llvm::all_of(op.getBlock()->without_terminator(),
                      [](Operation &op) { return isMemoryEffectFree(&op); });
}

namespace {
class AccessBuilder {
public:
  AccessBuilder(ImplicitLocOpBuilder &builder,
                function_ref<void(const Access &)> visit)
      : b(builder), visit(visit) {}

  void build(Operation *op);

private:
  Value constant(int64_t value) {
    return arith::ConstantIndexOp::create(b, value);
  }
  Value toIndex(Value integer) {
    return getValueOrCreateCastToIndexLike(b, b.getLoc(), b.getIndexType(),
                                           integer);
  }
  SmallVector<Value> getSizes(Value buffer) {
    return getValueOrCreateConstantIndexOp(
        b, b.getLoc(), memref::getMixedSizes(b, b.getLoc(), buffer));
  }
  Value toBits(Value mask);

  void addRow(Event event, Value buffer, ValueRange indices,
              Value count = nullptr, Value mask = nullptr);
  void addVector(Event event, Value buffer, ValueRange indices, VectorType type,
                 Value mask = nullptr, bool isClipped = false);
  template <typename OpTy>
  void addCompressed(Event event, OpTy op);
  template <typename OpTy>
  void addLanes(Event event, OpTy op);
  void addCopy(memref::CopyOp op);
  void addStructured(linalg::LinalgOp op);

  ImplicitLocOpBuilder &b;
  function_ref<void(const Access &)> visit;
};
} // namespace

/// An integer with a bit for each lane of `mask`.
Value AccessBuilder::toBits(Value mask) {
  int64_t lanes = cast<VectorType>(mask.getType()).getNumElements();
  return LLVM::BitcastOp::create(b, b.getIntegerType(lanes), mask);
}

/// `count` elements along the last dimension, or else one.
void AccessBuilder::addRow(Event event, Value buffer, ValueRange indices,
                           Value count, Value mask) {
  SmallVector<Value> counts(indices.size(), constant(1));
  if (count && !counts.empty())
    counts.back() = count;
  visit({event, buffer, indices, counts, mask});
}

/// If `isClipped`, the lanes beyond the end of the row are not accessed.
void AccessBuilder::addVector(Event event, Value buffer, ValueRange indices,
                              VectorType type, Value mask, bool isClipped) {
  if (type.getRank() == 0 || indices.empty() ||
      isa<VectorType>(getElementTypeOrSelf(buffer)))
    return addRow(event, buffer, indices);
  // Finish has unrolled all others that it can lower.
  if (type.getRank() > 1 || type.isScalable())
    return;

  int64_t lanes = type.getNumElements(), width = mask ? kMaskLanes : lanes;
  SmallVector<Value> firsts = indices;
  for (int64_t lane = 0; lane < lanes; lane += width) {
    int64_t length = std::min(width, lanes - lane);
    firsts.back() =
        b.createOrFold<arith::AddIOp>(indices.back(), constant(lane));
    Value count = constant(length), bits;
    if (mask) {
      Value part = b.createOrFold<vector::ExtractStridedSliceOp>(
          mask, ArrayRef(lane), ArrayRef(length), ArrayRef<int64_t>{1});
      bits =
          b.createOrFold<arith::IndexCastUIOp>(b.getIndexType(), toBits(part));
      Value idle = LLVM::CountLeadingZerosOp::create(
          b, b.getI64Type(),
          arith::IndexCastOp::create(b, b.getI64Type(), bits),
          /*is_zero_poison=*/false);
      count = arith::SubIOp::create(b, constant(kMaskLanes), toIndex(idle));
    }
    if (isClipped)
      count = b.createOrFold<arith::MinSIOp>(
          count, b.createOrFold<arith::SubIOp>(getSizes(buffer).back(),
                                               firsts.back()));
    addRow(event, buffer, firsts, count, bits);
  }
}

template <typename OpTy>
void AccessBuilder::addCompressed(Event event, OpTy op) {
  if (op.getMaskVectorType().getRank() != 1)
    return;
  Value active = LLVM::CtPopOp::create(b, toBits(op.getMask()));
  addRow(event, op.getBase(), op.getIndices(),
         arith::IndexCastUIOp::create(b, b.getIndexType(), active));
}

/// The lanes of a gather or a scatter, whose distances may span rows. Finish
/// has turned those on a buffer that is not dense into loads and stores.
template <typename OpTy>
void AccessBuilder::addLanes(Event event, OpTy op) {
  Value buffer = op.getBase();
  Value start = op.getOffsets().back();
  if (int64_t rank = op.getOffsets().size(); rank > 1) {
    start = affine::AffineLinearizeIndexOp::create(
        b, op.getOffsets(), getAsOpFoldResult(getSizes(buffer)));
    ReassociationIndices all(llvm::seq(rank).begin(), llvm::seq(rank).end());
    buffer = memref::CollapseShapeOp::create(b, buffer, all);
  }
  int64_t lanes = op.getVectorType().getNumElements();
  auto flatten = [&](Value vector) {
    return b.createOrFold<vector::ShapeCastOp>(
        VectorType::get(lanes, getElementTypeOrSelf(vector)), vector);
  };
  Value distances = flatten(op.getIndices()), mask = flatten(op.getMask());

  auto loop = scf::ForOp::create(b, constant(0), constant(lanes), constant(1));
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(loop.getBody());
  OpFoldResult lane = loop.getInductionVar();
  Value index = arith::AddIOp::create(
      b, start, toIndex(vector::ExtractOp::create(b, distances, lane)));
  addRow(event, buffer, index,
         arith::IndexCastUIOp::create(
             b, b.getIndexType(), vector::ExtractOp::create(b, mask, lane)));
}

/// Bufferization leaves copies of a view onto itself, which touch nothing.
void AccessBuilder::addCopy(memref::CopyOp op) {
  auto type = dyn_cast<MemRefType>(op.getSource().getType());
  auto targetType = dyn_cast<MemRefType>(op.getTarget().getType());
  if (!type || !targetType || !type.isStrided() || !targetType.isStrided())
    return;
  auto getPlace = [&](Value view) {
    auto metadata = memref::ExtractStridedMetadataOp::create(b, view);
    SmallVector<Value> place = metadata.getStrides();
    place.append({memref::ExtractAlignedPointerAsIndexOp::create(b, view),
                  metadata.getOffset()});
    return place;
  };
  Value differs = arith::ConstantIntOp::create(b, 0, /*width=*/1);
  for (auto [from, to] :
       llvm::zip_equal(getPlace(op.getSource()), getPlace(op.getTarget())))
    differs = b.createOrFold<arith::OrIOp>(
        differs, arith::CmpIOp::create(b, arith::CmpIPredicate::ne, from, to));

  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(scf::IfOp::create(b, differs).thenBlock());
  SmallVector<Value> zeros(type.getRank(), constant(0));
  SmallVector<Value> sizes = getSizes(op.getSource());
  visit({Event::Read, op.getSource(), zeros, sizes});
  visit({Event::Write, op.getTarget(), zeros, sizes});
}

void AccessBuilder::addStructured(linalg::LinalgOp op) {
  Value zero = constant(0), one = constant(1);
  Value runs = arith::ConstantIntOp::create(b, 1, /*width=*/1);
  SmallVector<Value> extents;
  for (Range range : op.createLoopRanges(b, b.getLoc())) {
    extents.push_back(
        getValueOrCreateConstantIndexOp(b, b.getLoc(), range.size));
    runs = b.createOrFold<arith::AndIOp>(
        runs, b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::sgt,
                                            extents.back(), zero));
  }

  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(scf::IfOp::create(b, runs).thenBlock());
  auto add = [&](Event event, OpOperand &operand) {
    Access access = {event, operand.get(), {}, {}};
    for (AffineExpr index : op.getMatchingIndexingMap(&operand).getResults()) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      access.firsts.push_back(zero);
      access.counts.push_back(loop ? extents[loop.getPosition()] : one);
    }
    visit(access);
  };
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    if (isa<MemRefType>(operand->get().getType()) &&
        op.payloadUsesValueFromOperand(operand))
      add(Event::Read, *operand);
  for (OpOperand &init : op.getDpsInitsMutable())
    add(Event::Write, init);
}

void AccessBuilder::build(Operation *op) {
  using namespace vector;
  Event event =
      hasEffect<MemoryEffects::Write>(op) ? Event::Write : Event::Read;
  TypeSwitch<Operation *>(op)
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto op) { addRow(event, op.getMemref(), op.getIndices()); })
      .Case<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>([&](auto op) {
        addRow(Event::Atomic, op.getMemref(), op.getIndices());
      })
      .Case<LoadOp, StoreOp>([&](auto op) {
        addVector(event, op.getBase(), op.getIndices(), op.getVectorType());
      })
      .Case<MaskedLoadOp, MaskedStoreOp>([&](auto op) {
        addVector(event, op.getBase(), op.getIndices(), op.getVectorType(),
                  op.getMask());
      })
      .Case([&](VectorTransferOpInterface op) {
        if (op.getPermutationMap().isMinorIdentity())
          addVector(event, op.getBase(), op.getIndices(), op.getVectorType(),
                    op.getMask(), op.hasOutOfBoundsDim());
      })
      .Case<ExpandLoadOp, CompressStoreOp>(
          [&](auto op) { addCompressed(event, op); })
      .Case<GatherOp, ScatterOp>([&](auto op) { addLanes(event, op); })
      .Case([&](memref::CopyOp op) { addCopy(op); })
      .Case([&](StreamOp op) {
        addRow(Event::Read, op.getSource(), op.getSourceIndex(), op.getCount());
        addRow(Event::Write, op.getDest(), op.getDestIndex(), op.getCount());
      })
      .Case([&](linalg::LinalgOp op) { addStructured(op); });
}

void tracking::buildAccesses(ImplicitLocOpBuilder &builder, Operation *op,
                             function_ref<void(const Access &)> visit) {
  AccessBuilder(builder, visit).build(op);
}
