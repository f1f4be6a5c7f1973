//===- SplitFullTiles.cpp - Full and edge tiles ---------------------------===//

#include "rota/Transforms/CPU/SplitFullTiles.h"

#include "TileGeometry.h"

#include "mlir/Dialect/SCF/Transforms/Transforms.h"

using namespace rota;

llvm::Expected<scf::ForOp> rota::findRaggedLoop(linalg::LinalgOp tile,
                                                int64_t dim) {
  if (llvm::Error refusal = checkLoopDim(tile, dim))
    return refusal;
  OpFoldResult size = findLoopSize(tile, dim);
  if (size && getConstantIntValue(size))
    return scf::ForOp();

  if (scf::ForOp loop = findTilingLoop(size))
    return loop;
  return refuse(tile.getLoc(),
                "no scf.for tiles dimension " + Twine(dim) + " of the op",
                "tile that dimension with tile_using_for or fuse first");
}

/// The linalg ops of `loop`, in an order that its copies share.
static SmallVector<Operation *> getLinalgOps(scf::ForOp loop) {
  SmallVector<Operation *> ops;
  loop.walk([&](linalg::LinalgOp op) { ops.push_back(op); });
  return ops;
}

SmallVector<Operation *> rota::splitFullTiles(RewriterBase &rewriter,
                                              scf::ForOp loop,
                                              ArrayRef<Operation *> tiles) {
  scf::ForOp edgeLoop;
  if (failed(scf::peelForLoopAndSimplifyBounds(rewriter, loop, edgeLoop)))
    return {};
  DenseMap<Operation *, Operation *> twins;
  for (auto [full, edge] :
       llvm::zip_equal(getLinalgOps(loop), getLinalgOps(edgeLoop)))
    twins[full] = edge;
  return llvm::map_to_vector(tiles,
                             [&](Operation *tile) { return twins.at(tile); });
}
