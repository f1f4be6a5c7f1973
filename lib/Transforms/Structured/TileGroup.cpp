//===- TileGroup.cpp - Loops over tiles -----------------------------------===//

#include "rota/Transforms/Structured/TileGroup.h"

#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/Structured/Group.h"
#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"

using namespace rota;

void GroupRequest::addOtherLoops(Operation *op, OpOperand *operand) {
  for (unsigned loop : llvm::reverse(llvm::seq(getLoopSizes(op).size())))
    if (!isReduction(op, loop) && !llvm::is_contained(loops, loop) &&
        (!operand || getIndexingMap(*operand).isFunctionOfDim(loop))) {
      loops.insert(loops.begin(), loop);
      sizes.insert(sizes.begin(), Builder(op).getIndexAttr(1));
    }
}

llvm::Error rota::checkTileGroup(Operation *op, const GroupRequest &request) {
  if (llvm::Error refusal = checkLoops(op, request.loops))
    return refusal;
  for (auto [loop, size] : llvm::zip_equal(request.loops, request.sizes)) {
    auto value = dyn_cast<Value>(size);
    if (value && !DominanceInfo().properlyDominates(value, op))
      return refuse(value.getLoc(), "a size is not computed before the op");
    if (!value && getConstantIntValue(size) < 1)
      return refuse(op->getLoc(), "a size must be at least 1");
    if (!canSlice(op, loop))
      return refuse(op->getLoc(),
                    "a tile along loop " + Twine(loop) +
                        " would be no slice of an operand",
                    "an input's index must be a sum of loops with positive "
                    "factors, and a destination's one loop");
    if (isa<linalg::SoftmaxOp>(op) && isReduction(op, loop))
      return refuse(op->getLoc(), "a softmax needs all of its dimension",
                    "transform.rota.online_softmax tiles that loop");
    if (request.isParallel &&
        llvm::any_of(op->getResults(), [&](OpResult result) {
          return !getIndexingMap(result).isFunctionOfDim(loop);
        }))
      return refuse(op->getLoc(),
                    "parallel tiles along loop " + Twine(loop) +
                        " would write the same elements",
                    "leave that loop whole, or tile it in order");
  }
  return llvm::Error::success();
}

OpFoldResult rota::buildTileSize(OpBuilder &builder, Location loc, Value offset,
                                 OpFoldResult step, OpFoldResult extent) {
  std::optional<int64_t> known = getConstantIntValue(step),
                         whole = getConstantIntValue(extent);
  if (known == 1 || (known && whole && *whole % *known == 0))
    return builder.getIndexAttr(*known);
  AffineExpr start = builder.getAffineDimExpr(0), size, end;
  bindSymbols(builder.getContext(), size, end);
  return affine::makeComposedFoldedAffineMin(
      builder, loc,
      AffineMap::get(1, 2, {size, end - start}, builder.getContext()),
      {offset, step, extent});
}

namespace {
/// A result that is read outside the group, and so is carried by the loops.
struct Escape {
  OpResult result;
  /// The first destination on the way to it that no member computes.
  OpOperand *start;
};

class GroupTiler {
public:
  GroupTiler(RewriterBase &rewriter, Operation *anchor,
             const GroupRequest &request);

  TiledGroup run(bool isParallel);

private:
  void findEscapes();
  /// Computes one tile, and calls `insert` with each escape's part.
  void buildBody(ValueRange offsets, ValueRange carried,
                 function_ref<void(size_t, Value, const Slice &)> insert);
  ValueRange buildForall(ValueRange starts);
  SmallVector<Value> buildFors(ValueRange starts);

  RewriterBase &rewriter;
  Operation *anchor;
  Location loc;
  Group group;
  SmallVector<OpFoldResult> steps, extents;
  SmallVector<Escape> escapes;
  TiledGroup tiled = {};
};
} // namespace

GroupTiler::GroupTiler(RewriterBase &rewriter, Operation *anchor,
                       const GroupRequest &request)
    : rewriter(rewriter), anchor(anchor), loc(anchor->getLoc()),
      group(findGroup(anchor, llvm::to_vector_of<unsigned>(request.loops),
                      [&](Operation *) { return !request.isAlone; })) {
  rewriter.setInsertionPoint(anchor);
  for (auto [axis, loop, size] :
       llvm::enumerate(request.loops, request.sizes)) {
    OpFoldResult step = size;
    if (auto value = dyn_cast<Value>(size))
      step = getAsOpFoldResult(rewriter.createOrFold<arith::MaxSIOp>(
          loc, value, arith::ConstantIndexOp::create(rewriter, loc, 1)));
    int64_t alignment = getAlignment(group, axis);
    steps.push_back(affine::makeComposedFoldedAffineApply(
        rewriter, loc,
        rewriter.getAffineSymbolExpr(0).ceilDiv(alignment) * alignment,
        {step}));
    extents.push_back(buildLoopExtent(rewriter, anchor, loop));
  }
}

void GroupTiler::findEscapes() {
  for (Operation *op : llvm::make_first_range(group)) {
    forwardSizes(rewriter, op);
    for (OpResult result : op->getResults()) {
      if (op != group.back().first &&
          llvm::all_of(result.getUsers(),
                       [&](Operation *user) { return group.contains(user); }))
        continue;
      OpOperand *start = &getDestination(result);
      while (group.contains(start->get().getDefiningOp()))
        start = &getDestination(cast<OpResult>(start->get()));
      escapes.push_back({result, start});
    }
  }
}

void GroupTiler::buildBody(
    ValueRange offsets, ValueRange carried,
    function_ref<void(size_t, Value, const Slice &)> insert) {
  AxisTile tile;
  for (auto [offset, step, extent] : llvm::zip_equal(offsets, steps, extents)) {
    tile.offsets.push_back(offset);
    tile.sizes.push_back(buildTileSize(rewriter, loc, offset, step, extent));
  }
  DenseMap<OpOperand *, Value> sources;
  for (auto [escape, tensor] : llvm::zip_equal(escapes, carried))
    sources[escape.start] = tensor;
  IRMapping tiles = buildTiles(rewriter, group, tile, sources);
  tiled.tile = tiles.lookup(anchor);
  for (auto [index, escape] : llvm::enumerate(escapes))
    insert(index, tiles.lookup(Value(escape.result)),
           locateTile(rewriter, getDestination(escape.result),
                      group[escape.result.getOwner()], tile));
}

ValueRange GroupTiler::buildForall(ValueRange starts) {
  SmallVector<OpFoldResult> zeros(steps.size(), rewriter.getIndexAttr(0));
  auto forall = scf::ForallOp::create(rewriter, loc, zeros, extents, steps,
                                      starts, /*mapping=*/std::nullopt);
  tiled.loops.push_back(forall);
  rewriter.setInsertionPoint(forall.getTerminator());
  buildBody(forall.getInductionVars(), forall.getRegionIterArgs(),
            [&](size_t index, Value part, const Slice &slice) {
              OpBuilder::InsertionGuard guard(rewriter);
              rewriter.setInsertionPointToEnd(forall.getTerminator().getBody());
              tensor::ParallelInsertSliceOp::create(
                  rewriter, loc, part, forall.getRegionIterArgs()[index],
                  slice.offsets, slice.sizes, slice.strides);
            });
  return forall.getResults();
}

SmallVector<Value> GroupTiler::buildFors(ValueRange starts) {
  Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
  scf::LoopNest nest = scf::buildLoopNest(
      rewriter, loc, SmallVector<Value>(steps.size(), zero),
      getValueOrCreateConstantIndexOp(rewriter, loc, extents),
      getValueOrCreateConstantIndexOp(rewriter, loc, steps), starts,
      [&](OpBuilder &, Location, ValueRange offsets, ValueRange carried) {
        scf::ValueVector updated;
        buildBody(offsets, carried,
                  [&](size_t index, Value part, const Slice &slice) {
                    updated.push_back(tensor::InsertSliceOp::create(
                        rewriter, loc, part, carried[index], slice.offsets,
                        slice.sizes, slice.strides));
                  });
        return updated;
      });
  llvm::append_range(tiled.loops, nest.loops);
  return nest.results;
}

TiledGroup GroupTiler::run(bool isParallel) {
  findEscapes();
  gatherGroup(rewriter, group);
  rewriter.setInsertionPoint(group.back().first);
  auto starts = llvm::map_to_vector(escapes, [&](const Escape &escape) {
    linalg::FillOp fill =
        getRepeatedFill(*escape.start, group[escape.start->getOwner()]);
    return fill ? fill.output() : escape.start->get();
  });
  SmallVector<Value> results =
      isParallel ? SmallVector<Value>(buildForall(starts)) : buildFors(starts);
  for (auto [escape, result] : llvm::zip_equal(escapes, results))
    rewriter.replaceUsesWithIf(escape.result, result, [&](OpOperand &use) {
      return !group.contains(use.getOwner());
    });
  eraseGroup(rewriter, llvm::to_vector(llvm::make_first_range(group)));
  return tiled;
}

TiledGroup rota::tileGroup(RewriterBase &rewriter, Operation *op,
                           GroupRequest request) {
  SmallVector<int64_t> extents = getLoopSizes(op);
  for (size_t axis : llvm::reverse(llvm::seq(request.loops.size()))) {
    int64_t extent = extents[request.loops[axis]];
    if (ShapedType::isStatic(extent) &&
        getConstantIntValue(request.sizes[axis]).value_or(1) >= extent) {
      if (request.keepsLoops) {
        request.sizes[axis] =
            rewriter.getIndexAttr(std::max<int64_t>(extent, 1));
        continue;
      }
      request.loops.erase(request.loops.begin() + axis);
      request.sizes.erase(request.sizes.begin() + axis);
    }
  }
  if (request.loops.empty())
    return {op, {}};
  OpBuilder::InsertionGuard guard(rewriter);
  return GroupTiler(rewriter, op, request).run(request.isParallel);
}
