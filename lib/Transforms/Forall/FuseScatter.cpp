//===- FuseScatter.cpp - Each tile scattered where it is made -------------===//
//
// A forall can insert only slices, so it moves into an update of the scatter's
// destination. No two elements go to one place, so the iterations do not race.
//
//   %c = forall (i) {                   %y = rota.update %dest { ^(%buffer):
//     %tile = ...                         forall (i) {
//     insert %tile into %c[i]    =>         %tile = ...
//   }                                       scatter %tile into %buffer
//   %y = scatter %c into %dest            }
//                                       }
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "Effects.h"
#include "FuseConsumer.h"
#include "LoopResults.h"
#include "rota/Transforms/Layout/ScatterParts.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace rota;

/// The result of `loop` that `ops` read, or null.
static OpResult findScatteredResult(scf::ForallOp loop,
                                    const SetVector<Operation *> &ops) {
  for (OpResult result : loop.getResults())
    if (llvm::any_of(getReaders(result), [&](OpOperand *use) {
          return ops.contains(use->getOwner());
        }))
      return result;
  return nullptr;
}

/// Tiles are now stored while others are still computed. Bufferization sees to
/// it that an update's buffer holds nothing that they need, but of any other
/// buffer a tensor might be a view.
static llvm::Error checkDestIsUnread(ScatterOp scatter) {
  Value dest = scatter.getDest();
  auto function = scatter->getParentOfType<FunctionOpInterface>();
  if (isa<TensorType>(dest.getType()) || !function ||
      (isa<BlockArgument>(dest) &&
       isa<UpdateOp>(dest.getParentBlock()->getParentOp())))
    return llvm::Error::success();
  Operation *load = nullptr;
  function.walk([&](bufferization::ToTensorOp op) { load = op; });
  if (!load)
    return llvm::Error::success();
  return refuse(load->getLoc(),
                "the loop might read the scatter's buffer through this tensor",
                "scatter into a tensor");
}

/// A cast would keep the tile's scatter from the loop that computes it.
static Value skipCasts(Value tile) {
  while (auto cast = tile.getDefiningOp<tensor::CastOp>()) {
    if (!isa<RankedTensorType>(cast.getSource().getType()))
      break;
    tile = cast.getSource();
  }
  return tile;
}

static llvm::Error reserveTiles(IndexAlgebra &algebra, scf::ForallOp loop,
                                OpResult result, ScatterOp scatter,
                                FusionBudget &budget) {
  TileCounter bytes;
  // The tile of an inner loop goes away once the scatter has joined that too.
  for (Write &write : getWrites(algebra, loop, result.getResultNumber()))
    if (!skipCasts(write.insert.getSource()).getDefiningOp<scf::ForallOp>())
      bytes.addTemporary(algebra, loop, write.box,
                         getElementTypeOrSelf(result));
  return budget.reserve(loop, bytes.total, scatter);
}

static scf::ForallOp fuseScatter(RewriterBase &rewriter, scf::ForallOp loop,
                                 OpResult result, ScatterOp scatter) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (Operation *op : getRelayoutOps(scatter))
    if (op != scatter)
      eraseIdleUsers(rewriter, op->getResult(0));

  IndexAlgebra algebra(loop.getContext());
  TileBuilder tiles(rewriter, algebra, scatter.getLoc());
  rewriter.setInsertionPoint(loop.getTerminator());
  auto parts = llvm::map_to_vector(
      getWrites(algebra, loop, result.getResultNumber()),
      [&](const Write &write) {
        return TensorPart{write.insert,
                          skipCasts(tiles.getFullRank(write.getTile()))};
      });
  scatterByParts(rewriter, scatter, result, parts, loop.getTerminator());

  Block *block = rewriter.getInsertionBlock();
  Block::iterator place = rewriter.getInsertionPoint();
  loop = dropUnreadResults(rewriter, loop,
                           llvm::to_vector(llvm::seq(loop.getNumResults())));
  rewriter.moveOpBefore(loop, block, place);
  return loop;
}

llvm::Expected<ForallEdit> rota::planScatteredResult(scf::ForallOp loop,
                                                     ScatterOp scatter,
                                                     FusionBudget &budget) {
  OpResult result = findScatteredResult(loop, getRelayoutOps(scatter));
  if (!result)
    return refuse(scatter.getLoc(), "the op does not read the loop's result");
  if (scatter->getBlock() != loop->getBlock())
    return refuse(scatter.getLoc(), "the op is not in the loop's block");
  for (OpResult other : loop.getResults())
    if (other != result && !getReaders(other).empty())
      return refuse(getReaders(other).front()->getOwner()->getLoc(),
                    "this op reads another result of the loop",
                    "a loop that scatters can have no result");
  if (llvm::Error refusal = checkScattersByParts(scatter, result))
    return refusal;
  IndexAlgebra algebra(loop.getContext());
  if (llvm::Error refusal =
          checkInitIsOverwritten(algebra, loop, result.getResultNumber()))
    return refusal;
  if (llvm::Error refusal = checkMovable(loop))
    return refusal;
  if (llvm::Error refusal = checkDestIsUnread(scatter))
    return refusal;
  if (llvm::Error refusal =
          reserveTiles(algebra, loop, result, scatter, budget))
    return refusal;
  return [=](RewriterBase &rewriter) {
    return fuseScatter(rewriter, loop, result, scatter);
  };
}
