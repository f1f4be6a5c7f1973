//===- Reductions.cpp - What a reduction does not survive -----------------===//

#include "Reductions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace rota;
using linalg::LinalgOp;

bool rota::accumulatesAlong(OpOperand &init, unsigned loop) {
  auto op = cast<LinalgOp>(init.getOwner());
  return op.getIteratorTypesArray()[loop] == utils::IteratorType::reduction &&
         !op.getMatchingIndexingMap(&init).isFunctionOfDim(loop);
}

bool rota::readsAlong(LinalgOp op, unsigned loop) {
  auto moves = [&](OpOperand &operand) {
    return op.payloadUsesValueFromOperand(&operand) &&
           op.getMatchingIndexingMap(&operand).isFunctionOfDim(loop);
  };
  auto stopAtIndex = [&](linalg::IndexOp index) {
    return index.getDim() == loop ? WalkResult::interrupt()
                                  : WalkResult::advance();
  };
  return llvm::any_of(op->getOpOperands(), moves) ||
         op->walk(stopAtIndex).wasInterrupted();
}

Point rota::getLastingPoint(LinalgOp op, ArrayRef<int64_t> extents,
                            Point point) {
  for (auto [loop, extent] : llvm::enumerate(extents))
    if (llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
          return accumulatesAlong(init, loop) &&
                 !op.payloadUsesValueFromOperand(&init);
        }))
      point[loop] = extent - 1;
  return point;
}

/// Tiles that only write, and all write the same values, do not race.
static bool racesAlong(OpOperand &init, unsigned loop) {
  auto op = cast<LinalgOp>(init.getOwner());
  return accumulatesAlong(init, loop) &&
         (op.payloadUsesValueFromOperand(&init) || readsAlong(op, loop));
}

llvm::Error rota::checkParallelTiles(const Tiling &tiling,
                                     ArrayRef<int64_t> privateLoops) {
  auto op = dyn_cast<LinalgOp>(tiling.op);
  if (!op)
    return llvm::Error::success();
  for (OpOperand &init : op.getDpsInitsMutable())
    for (unsigned loop : llvm::seq(op.getNumLoops()))
      if (tiling.cuts(loop) && racesAlong(init, loop) &&
          !llvm::is_contained(privateLoops, loop))
        return refuse(op.getLoc(),
                      "loop " + Twine(loop) +
                          " is a reduction, so its parallel tiles would race "
                          "to update the same elements",
                      "give that loop the size 0, tile it in order with "
                      "tile_using_for, or make it one of the reduction_dims "
                      "of tile_reduction_using_forall");
  return llvm::Error::success();
}

llvm::Error rota::checkSoftmaxTiles(const Tiling &tiling) {
  auto softmax = dyn_cast<linalg::SoftmaxOp>(tiling.op);
  if (!softmax || !tiling.cuts(softmax.getDimension()))
    return llvm::Error::success();
  return refuse(softmax.getLoc(),
                "the softmax normalizes along dimension " +
                    Twine(softmax.getDimension()) +
                    ", and each tile would be normalized on its own",
                "give that dimension the size 0, or first split the op into "
                "its reductions with transform.structured.decompose_interface");
}

/// Whether to run `result`'s op again, in place, undoes or repeats work.
static bool changesWhenRepeated(OpResult result) {
  auto op = dyn_cast<LinalgOp>(result.getOwner());
  if (!op)
    return true;
  OpOperand *init = op.getDpsInitOperand(result.getResultNumber());
  // A maximum, for one, may be taken twice.
  return !op.payloadUsesValueFromOperand(init) ||
         isa_and_present<arith::AddFOp, arith::AddIOp, arith::SubFOp,
                         arith::SubIOp, arith::MulFOp, arith::MulIOp>(
             op.getMatchingYieldValue(init)->get().getDefiningOp());
}

llvm::Error rota::checkFusedInits(const Tiling &tiling) {
  auto op = dyn_cast<LinalgOp>(tiling.op);
  if (!op)
    return llvm::Error::success();
  for (OpOperand &init : op.getDpsInitsMutable()) {
    auto start = dyn_cast<OpResult>(init.get());
    if (!start || !op.payloadUsesValueFromOperand(&init) ||
        !isFusedInTiles(start) || !changesWhenRepeated(start))
      continue;
    for (unsigned loop : llvm::seq(op.getNumLoops()))
      if (tiling.cuts(loop) && accumulatesAlong(init, loop))
        return refuse(start.getLoc(),
                      "'" + start.getOwner()->getName().getStringRef() +
                          "' gives the reduction its first value, and would "
                          "run again for each tile of reduction loop " +
                          Twine(loop),
                      "fuse along the parallel loops only, and then tile the "
                      "reduction with tile_using_for");
  }
  return llvm::Error::success();
}
