//===- PackOperand.cpp - A contiguous copy of tiles -----------------------===//
//
// The buffer has one dimension for each loop that chooses the tile, and then
// the tile's own, each as large as a full tile:
//
//                                 %buf = tensor<ceil(N/16) x K x 16>
//                                 for %j: %buf[%j/16, :, :n] = %B[:, %j:+n]
//   for %i              (before)  for %i
//     for %j                  =>    for %j
//       op(%B[:, %j:+n])              op(%buf[%j/16, :, :n])
//
// The op still sees a tile of the true size, so no padding value reaches its
// result. The buffer is allocated outside as many loops as its size allows.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/PackOperand.h"

#include "LoopInvariance.h"
#include "TileGeometry.h"
#include "rota/Dialect/GatherSlices.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace rota;

namespace {
class Packer {
public:
  Packer(RewriterBase &rewriter, const PackPlan &plan)
      : rewriter(rewriter), plan(plan), tile(plan.operand->get()),
        elementType(getElementTypeOrSelf(tile)),
        loc(plan.operand->getOwner()->getLoc()) {}

  PackedOperand packBeforeLoop();
  std::pair<Operation *, Operation *> packInFirstIteration();

private:
  Value allocate();
  Value zeroRaggedTiles(Value buffer);
  Value buildIsRead();
  Value buildCopies(Value buffer, ArrayRef<scf::ForOp> loops);
  Value copyTile(Value buffer, const IRMapping &mapping);
  Operation *readPacked(Operation *reader, Value place);

  Value recompute(Value value);
  OpFoldResult countSteps(OpFoldResult begin, OpFoldResult end,
                          OpFoldResult step, AffineExprKind division);
  tensor::ExtractSliceOp sliceBuffer(Value buffer, const IRMapping &mapping);

  RewriterBase &rewriter;
  const PackPlan &plan;
  Value tile;
  Type elementType;
  Location loc;
  SmallVector<OpFoldResult> bufferSizes;
  /// From the original loops and slices to those that fill the buffer.
  IRMapping clones;
  PackedOperand packed;
};
} // namespace

OpFoldResult Packer::countSteps(OpFoldResult begin, OpFoldResult end,
                                OpFoldResult step, AffineExprKind division) {
  AffineExpr from, to, by;
  bindSymbols(rewriter.getContext(), from, to, by);
  return affine::makeComposedFoldedAffineApply(
      rewriter, loc, getAffineBinaryOpExpr(division, to - from, by),
      {begin, end, step});
}

/// The twin of `value` among the loops that fill the buffer.
Value Packer::recompute(Value value) {
  if (clones.contains(value) ||
      scf::ForOp(plan.before).isDefinedOutsideOfLoop(value))
    return clones.lookupOrDefault(value);
  for (Value operand : value.getDefiningOp()->getOperands())
    recompute(operand);
  rewriter.clone(*value.getDefiningOp(), clones);
  return clones.lookup(value);
}

Value Packer::allocate() {
  SmallVector<OpFoldResult> sizes =
      applyPermutation(findSizes(tile), plan.layout);
  auto hasOneSizeIn = [&](scf::ForOp scope) {
    return llvm::all_of(
               sizes,
               [&](OpFoldResult size) { return isBounded(size, scope); }) &&
           llvm::all_of(plan.loops, [&](scf::ForOp loop) {
             return hasBoundedTripCount(loop, scope);
           });
  };
  scf::ForOp scope = plan.before;
  while (auto outer = dyn_cast<scf::ForOp>(scope->getParentOp())) {
    if (!hasOneSizeIn(outer))
      break;
    scope = outer;
  }

  rewriter.setInsertionPoint(scope);
  auto bound = [&](OpFoldResult size) {
    return buildBound(rewriter, size, scope);
  };
  for (scf::ForOp loop : plan.loops)
    bufferSizes.push_back(
        countSteps(bound(loop.getLowerBound()), bound(loop.getUpperBound()),
                   bound(loop.getStep()), AffineExprKind::CeilDiv));
  llvm::append_range(bufferSizes, llvm::map_range(sizes, bound));
  for (OpFoldResult &size : bufferSizes)
    size = affine::makeComposedFoldedAffineMax(
        rewriter, loc, rewriter.getMultiDimIdentityMap(2),
        {size, rewriter.getIndexAttr(0)});

  // Unlike tensor.empty, this is never merged with another or hoisted out of a
  // parallel loop.
  auto [shape, dynamicSizes] = decomposeMixedValues(bufferSizes);
  return bufferization::AllocTensorOp::create(
      rewriter, loc, RankedTensorType::get(shape, elementType), dynamicSizes);
}

/// Vector code may read a short row of the buffer at full width and ignore the
/// rest. Zeros there keep denormals and unwritten memory out of its registers.
Value Packer::zeroRaggedTiles(Value buffer) {
  if (plan.layout.empty() || !elementType.isSignlessIntOrIndexOrFloat())
    return buffer;
  scf::ForOp ragged = findTilingLoop(findSize(tile, plan.layout.back()));
  const auto *position = llvm::find(plan.loops, ragged);
  if (position == plan.loops.end() ||
      !isInvariant(ragged.getUpperBound(), plan.before))
    return buffer;

  ImplicitLocOpBuilder b(loc, rewriter);
  Value span = b.createOrFold<arith::SubIOp>(recompute(ragged.getUpperBound()),
                                             recompute(ragged.getLowerBound()));
  Value step = recompute(ragged.getStep());
  Value isRagged = b.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::sgt, b.createOrFold<arith::RemSIOp>(span, step),
      arith::ConstantIndexOp::create(b, 0));
  if (isZeroInteger(isRagged))
    return buffer;

  SmallVector<OpFoldResult> offsets(bufferSizes.size(), b.getIndexAttr(0));
  SmallVector<OpFoldResult> strides(bufferSizes.size(), b.getIndexAttr(1));
  SmallVector<OpFoldResult> sizes = bufferSizes;
  size_t dim = position - plan.loops.begin();
  offsets[dim] = b.createOrFold<arith::DivSIOp>(span, step);
  sizes[dim] = b.getIndexAttr(1);
  auto zeroLastTile = [&](OpBuilder &b, Location loc) {
    Value last =
        tensor::ExtractSliceOp::create(b, loc, buffer, offsets, sizes, strides);
    Value zero = arith::ConstantOp::create(b, loc, b.getZeroAttr(elementType));
    last = linalg::FillOp::create(b, loc, zero, last).getResult(0);
    Value zeroed = tensor::InsertSliceOp::create(b, loc, last, buffer, offsets,
                                                 sizes, strides);
    scf::YieldOp::create(b, loc, zeroed);
  };
  auto keep = [&](OpBuilder &b, Location loc) {
    scf::YieldOp::create(b, loc, buffer);
  };
  return scf::IfOp::create(b, isRagged, zeroLastTile, keep).getResult(0);
}

/// The current tile's place in the buffer, in the loops that `mapping` gives.
tensor::ExtractSliceOp Packer::sliceBuffer(Value buffer,
                                           const IRMapping &mapping) {
  SmallVector<OpFoldResult> offsets;
  for (scf::ForOp loop : plan.loops)
    offsets.push_back(countSteps(
        mapping.lookupOrDefault(loop.getLowerBound()),
        mapping.lookupOrDefault(loop.getInductionVar()),
        mapping.lookupOrDefault(loop.getStep()), AffineExprKind::FloorDiv));
  offsets.resize(bufferSizes.size(), rewriter.getIndexAttr(0));

  SmallVector<OpFoldResult> strides(offsets.size(), rewriter.getIndexAttr(1));
  SmallVector<OpFoldResult> sizes(plan.loops.size(), rewriter.getIndexAttr(1));
  SmallVector<OpFoldResult> tileSizes =
      findSizes(mapping.lookupOrDefault(tile));
  // Some ops need the very shape that they had, not a more static one.
  for (auto [dim, size] : llvm::enumerate(tileSizes))
    if (cast<ShapedType>(tile.getType()).isDynamicDim(dim))
      size = getValueOrCreateConstantIndexOp(rewriter, loc, size);
  applyPermutationToVector(tileSizes, plan.layout);
  llvm::append_range(sizes, tileSizes);
  auto type =
      RankedTensorType::get(decomposeMixedValues(tileSizes).first, elementType);
  return tensor::ExtractSliceOp::create(rewriter, loc, type, buffer, offsets,
                                        sizes, strides);
}

/// Returns the buffer with the current tile in it.
Value Packer::copyTile(Value buffer, const IRMapping &mapping) {
  Value source = mapping.lookupOrDefault(tile);
  tensor::ExtractSliceOp place = sliceBuffer(buffer, mapping);
  if (findSlicedGather(source))
    packed.copy = gatherSlice(rewriter, source, place, plan.layout);
  else if (isIdentityPermutation(plan.layout))
    packed.copy =
        linalg::CopyOp::create(rewriter, loc, source, place.getResult());
  else
    packed.copy =
        linalg::TransposeOp::create(rewriter, loc, source, place, plan.layout);
  return tensor::InsertSliceOp::create(
      rewriter, loc, packed.copy->getResult(0), buffer, place.getMixedOffsets(),
      place.getMixedSizes(), place.getMixedStrides());
}

/// Whether the loops that reuse the tiles run at all, as far as is known before
/// them. If they do not, the tiles need not exist.
Value Packer::buildIsRead() {
  ImplicitLocOpBuilder b(loc, rewriter);
  Value isRead = arith::ConstantIntOp::create(b, 1, /*width=*/1);
  Operation *op = plan.operand->getOwner();
  while (op != plan.before) {
    op = op->getParentOp();
    auto loop = cast<scf::ForOp>(op);
    Value begin = loop.getLowerBound(), end = loop.getUpperBound();
    if (llvm::is_contained(plan.loops, loop) ||
        !isInvariant(begin, plan.before) || !isInvariant(end, plan.before))
      continue;
    begin = recompute(begin);
    end = recompute(end);
    auto less = loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                      : arith::CmpIPredicate::slt;
    isRead = b.createOrFold<arith::AndIOp>(
        b.createOrFold<arith::CmpIOp>(less, begin, end), isRead);
  }
  return isRead;
}

Value Packer::buildCopies(Value buffer, ArrayRef<scf::ForOp> loops) {
  if (loops.empty()) {
    recompute(tile);
    return copyTile(buffer, clones);
  }

  scf::ForOp original = loops.front();
  Value begin = recompute(original.getLowerBound());
  Value end = recompute(original.getUpperBound());
  Value step = recompute(original.getStep());
  auto loop = scf::ForOp::create(rewriter, loc, begin, end, step, buffer);
  clones.map(original.getInductionVar(), loop.getInductionVar());
  packed.loops.push_back(loop);

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(loop.getBody());
  scf::YieldOp::create(
      rewriter, loc, buildCopies(loop.getRegionIterArg(0), loops.drop_front()));
  return loop.getResult(0);
}

/// Returns `reader`, or the op that replaces it.
Operation *Packer::readPacked(Operation *reader, Value place) {
  unsigned number = plan.operand->getOperandNumber();
  auto op = cast<linalg::LinalgOp>(reader);
  rewriter.setInsertionPoint(op);
  if (!isIdentityPermutation(plan.layout)) {
    if (!isa<linalg::GenericOp>(op))
      op = *linalg::generalizeNamedOp(rewriter, op);
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps[number] =
        AffineMap::getPermutationMap(plan.layout, rewriter.getContext())
            .compose(maps[number]);
    cast<linalg::GenericOp>(*op).setIndexingMapsAttr(
        rewriter.getAffineMapArrayAttr(maps));
  }
  rewriter.modifyOpInPlace(op, [&] { op->setOperand(number, place); });
  return op;
}

PackedOperand Packer::packBeforeLoop() {
  Value buffer = allocate();
  rewriter.setInsertionPoint(plan.before);
  Value isRead = buildIsRead();
  if (!matchPattern(isRead, m_One())) {
    auto branch = scf::IfOp::create(rewriter, loc, buffer.getType(), isRead,
                                    /*withElseRegion=*/true);
    rewriter.setInsertionPointToStart(branch.elseBlock());
    scf::YieldOp::create(rewriter, loc, buffer);
    rewriter.setInsertionPointToStart(branch.thenBlock());
    scf::YieldOp::create(rewriter, loc,
                         buildCopies(zeroRaggedTiles(buffer), plan.loops));
    buffer = branch.getResult(0);
  } else {
    buffer = buildCopies(zeroRaggedTiles(buffer), plan.loops);
  }
  Operation *reader = plan.operand->getOwner();
  rewriter.setInsertionPoint(reader);
  packed.consumer = readPacked(reader, sliceBuffer(buffer, IRMapping()));
  return packed;
}

/// Returns a copy of `loop` that runs its first iteration, if it has one.
static scf::ForOp splitOffFirstIteration(RewriterBase &rewriter,
                                         scf::ForOp loop, IRMapping &twins) {
  Location loc = loop.getLoc();
  Value second = rewriter.createOrFold<arith::AddIOp>(loc, loop.getLowerBound(),
                                                      loop.getStep());
  Value split = rewriter.createOrFold<affine::AffineMinOp>(
      loc, rewriter.getMultiDimIdentityMap(2),
      ValueRange{second, loop.getUpperBound()});
  auto first = cast<scf::ForOp>(rewriter.clone(*loop, twins));
  first.setUpperBound(split);
  rewriter.modifyOpInPlace(loop, [&] {
    loop.setLowerBound(split);
    loop.getInitArgsMutable().assign(first.getResults());
  });
  return first;
}

std::pair<Operation *, Operation *> Packer::packInFirstIteration() {
  Value buffer = allocate();
  rewriter.setInsertionPoint(plan.before);
  buffer = zeroRaggedTiles(buffer);

  IRMapping twins;
  Operation *reader = plan.operand->getOwner();
  SmallVector<scf::ForOp> nest = {
      splitOffFirstIteration(rewriter, plan.before, twins)};
  for (scf::ForOp loop : plan.loops)
    nest.push_back(cast<scf::ForOp>(twins.lookup(loop.getOperation())));
  Operation *firstReader = twins.lookup(reader);

  // The buffer is carried through new loops, with new induction variables.
  nest = replaceLoopNestWithNewYields(
      rewriter, nest, buffer,
      [](OpBuilder &, Location, ArrayRef<BlockArgument> carried) {
        return SmallVector<Value>(carried.begin(), carried.end());
      },
      /*replaceIterOperandsUsesInLoop=*/false);
  for (auto [loop, twin] : llvm::zip_equal(plan.loops, llvm::drop_begin(nest)))
    twins.map(scf::ForOp(loop).getInductionVar(), twin.getInductionVar());

  rewriter.setInsertionPoint(firstReader);
  Value filled = copyTile(nest.back().getRegionIterArgs().back(), twins);
  rewriter.moveOpAfter(filled.getDefiningOp(), firstReader);
  nest.back().getYieldedValuesMutable()->back().set(filled);
  firstReader = readPacked(firstReader, packed.copy->getResult(0));

  rewriter.setInsertionPoint(reader);
  Value place = sliceBuffer(nest.front().getResults().back(), IRMapping());
  return {firstReader, readPacked(reader, place)};
}

PackedOperand rota::packOperand(RewriterBase &rewriter, const PackPlan &plan) {
  OpBuilder::InsertionGuard guard(rewriter);
  return Packer(rewriter, plan).packBeforeLoop();
}

std::pair<Operation *, Operation *> rota::packOnFirstUse(RewriterBase &rewriter,
                                                         const PackPlan &plan) {
  OpBuilder::InsertionGuard guard(rewriter);
  return Packer(rewriter, plan).packInFirstIteration();
}
