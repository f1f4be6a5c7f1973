//===- LinalgTiles.cpp - One tile of a linalg op --------------------------===//
//
// Upstream's tiling derives each slice anew, with minimums of its own. Here the
// slices are those of the formulas, so that they still match the loop's.
//
//===----------------------------------------------------------------------===//

#include "LinalgTiles.h"

#include "Effects.h"
#include "rota/Transforms/CPU/TileWithInits.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"

using namespace rota;

llvm::Error rota::checkTilable(linalg::LinalgOp op) {
  if (llvm::Error refusal = checkMovable(op))
    return refusal;
  if (!op.hasPureTensorSemantics() || !hasSliceableOperands(op))
    return refuse(op.getLoc(), "a tile of an operand would be no slice of it",
                  "an input's index must be a sum of loops with positive "
                  "factors, and a destination's one loop");
  return llvm::Error::success();
}

static AffineMap getMap(OpOperand &operand) {
  return cast<linalg::LinalgOp>(operand.getOwner())
      .getMatchingIndexingMap(&operand);
}

Box rota::getIterations(IndexAlgebra &algebra, OpOperand &operand,
                        const Box &box) {
  auto op = cast<linalg::LinalgOp>(operand.getOwner());
  Box iterations;
  for (unsigned loop : llvm::seq(op.getNumLoops())) {
    if (std::optional<unsigned> dim = getMap(operand).getResultPosition(
            getAffineDimExpr(loop, op.getContext()))) {
      iterations.push_back(box[*dim]);
      continue;
    }
    SmallVector<std::pair<Value, unsigned>> sources;
    op.mapIterationSpaceDimToAllOperandDims(loop, sources);
    auto sizes = llvm::map_to_vector(sources, [&](auto source) {
      return algebra.readSize(source.first, source.second);
    });
    auto *fixed = llvm::find_if(
        sizes, [](const IndexExpr &size) { return size.getConstant(); });
    iterations.push_back({0, fixed == sizes.end() ? sizes.front() : *fixed});
  }
  return iterations;
}

Box rota::getOperandBox(IndexAlgebra &algebra, OpOperand &operand,
                        const Box &iterations) {
  SmallVector<IndexExpr> first, last;
  for (const Span &span : iterations) {
    first.push_back(span.offset);
    last.push_back(span.offset + span.size - 1);
  }
  return llvm::map_to_vector<0>(
      getMap(operand).getResults(), [&](AffineExpr index) {
        IndexExpr offset = algebra.read(index, first);
        IndexExpr size = algebra.read(index, last) - offset + 1;
        return Span{offset,
                    isa<AffineDimExpr>(index) ? size : algebra.max({size, 0})};
      });
}

Operation *
rota::createLinalgTile(TileBuilder &tiles, linalg::LinalgOp op,
                       const Box &iterations,
                       function_ref<Value(OpOperand &, const Box &)> getTile) {
  SmallVector<Value> operands = op->getOperands();
  SmallVector<Type> resultTypes;
  for (auto [operand, tile] : llvm::zip_equal(op->getOpOperands(), operands)) {
    if (isa<RankedTensorType>(tile.getType()))
      tile =
          getTile(operand, getOperandBox(tiles.algebra, operand, iterations));
    if (op.isDpsInit(&operand))
      resultTypes.push_back(tile.getType());
  }
  linalg::LinalgOp tiled = clone(tiles.rewriter, op, resultTypes, operands);
  if (tiled.hasIndexSemantics()) {
    OpBuilder::InsertionGuard guard(tiles.rewriter);
    tiles.rewriter.setInsertionPoint(tiled);
    linalg::offsetIndices(
        tiles.rewriter, tiled,
        llvm::map_to_vector(iterations, [&](const Span &span) {
          return tiles.algebra.build(tiles.rewriter, tiles.loc, span.offset);
        }));
  }
  return tiled;
}
