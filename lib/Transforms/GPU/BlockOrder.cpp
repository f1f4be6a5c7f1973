//===- BlockOrder.cpp - Which block runs when -----------------------------===//

#include "rota/Transforms/GPU/BlockOrder.h"

#include "DistributeLoop.h"
#include "TeamBuffers.h"
#include "rota/Dialect/TileMoveOps.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace rota;

/// The induction variable of `loop` along `dim`, after `count` steps.
static Value stepAlong(ImplicitLocOpBuilder &b, scf::ForallOp loop,
                       unsigned dim, Value count) {
  return b.createOrFold<arith::AddIOp>(
      b.createOrFold<arith::MulIOp>(count, loop.getStep(b)[dim]),
      loop.getLowerBound(b)[dim]);
}

// Clusters

llvm::Error rota::checkClusterLoop(scf::ForallOp loop, int64_t dimension,
                                   int64_t size, const Target &target) {
  if (getWorker(loop) != Worker::Block || loop->getNumResults() != 0 ||
      loop->getParentOfType<scf::ForallOp>())
    return refuse(loop.getLoc(),
                  "the loop is no outermost loop over blocks, on buffers");
  if (size < 1 || size > target.maxClusterSize)
    return refuse(loop.getLoc(),
                  "a cluster cannot have " + Twine(size) + " blocks",
                  "the target's limit is " + Twine(target.maxClusterSize));
  int64_t rank = loop.getRank();
  if (dimension < -rank || dimension >= rank)
    return refuse(loop.getLoc(),
                  "the loop has no dimension " + Twine(dimension));
  int64_t dim = (dimension + rank) % rank;
  if (!getConstantIntValues({loop.getMixedLowerBound()[dim],
                             loop.getMixedUpperBound()[dim],
                             loop.getMixedStep()[dim]}) ||
      getMaxTripCount(loop, dim).value_or(1) % size != 0)
    return refuse(loop.getLoc(),
                  "the number of blocks along that dimension is no known "
                  "multiple of " +
                      Twine(size));
  return llvm::Error::success();
}

scf::ForallOp rota::formClusters(RewriterBase &rewriter, scf::ForallOp loop,
                                 int64_t dimension, int64_t size) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  ImplicitLocOpBuilder b(loop.getLoc(), rewriter);
  int64_t dim = (dimension + loop.getRank()) % loop.getRank();
  SmallVector<OpFoldResult> steps = loop.getMixedStep();
  int64_t step = *getConstantIntValue(steps[dim]);
  steps[dim] = b.getIndexAttr(step * size);
  auto clusters = scf::ForallOp::create(b, loop.getMixedLowerBound(),
                                        loop.getMixedUpperBound(), steps,
                                        ValueRange(), /*mapping=*/std::nullopt);
  clusters->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  mapTo(rewriter, clusters, Worker::Cluster);

  b.setInsertionPoint(clusters.getTerminator());
  auto blocks =
      scf::ForallOp::create(b, ArrayRef<OpFoldResult>{b.getIndexAttr(size)},
                            ValueRange(), /*mapping=*/std::nullopt);
  mapTo(rewriter, blocks, Worker::Block);
  b.setInsertionPoint(blocks.getTerminator());
  SmallVector<Value> indices = clusters.getInductionVars();
  indices[dim] = arith::AddIOp::create(
      b, indices[dim],
      arith::MulIOp::create(b, blocks.getInductionVar(0),
                            arith::ConstantIndexOp::create(b, step)));
  rewriter.eraseOp(loop.getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), blocks.getTerminator(), indices);
  rewriter.eraseOp(loop);
  return clusters;
}

// Grouped order

llvm::Error rota::checkGroupedOrder(scf::ForallOp loop, int64_t rows) {
  if (rows < 1 || !llvm::isInt<32>(rows))
    return refuse(loop.getLoc(), "a band cannot have " + Twine(rows) + " rows");
  if (loop.getMapping() && !getWorker(loop))
    return refuse(loop.getLoc(), "the loop's mapping is not supported");
  return checkMapping(loop);
}

/// The row and the column of the iteration `number`, of `height` x `width`.
static std::pair<Value, Value> locateInBands(ImplicitLocOpBuilder &b,
                                             Value number, Value height,
                                             Value width, int64_t rows) {
  Value full = arith::ConstantIndexOp::create(b, rows);
  Value band = b.createOrFold<arith::MulIOp>(width, full);
  Value top = b.createOrFold<arith::MulIOp>(
      b.createOrFold<arith::DivUIOp>(number, band), full);
  Value place = b.createOrFold<arith::RemUIOp>(number, band);
  if (std::optional<int64_t> known = getConstantIntValue(height);
      !known || *known % rows != 0)
    full = b.createOrFold<arith::MinUIOp>(
        full, b.createOrFold<arith::SubIOp>(height, top));
  return {b.createOrFold<arith::AddIOp>(
              top, b.createOrFold<arith::RemUIOp>(place, full)),
          b.createOrFold<arith::DivUIOp>(place, full)};
}

scf::ForallOp rota::orderInGroups(RewriterBase &rewriter, scf::ForallOp loop,
                                  int64_t rows) {
  unsigned rank = loop.getRank();
  if (rank < 2)
    return loop;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  ImplicitLocOpBuilder b(loop.getLoc(), rewriter);
  auto count = [&](ArrayRef<unsigned> dims) {
    return getValueOrCreateConstantIndexOp(b, b.getLoc(),
                                           createTripCount(b, loop, dims));
  };
  SmallVector<unsigned> dims = llvm::to_vector(llvm::seq(rank));
  auto counts = llvm::map_to_vector(dims, count);
  Value plane = count({rank - 2, rank - 1});
  auto flat = scf::ForallOp::create(
      b, ArrayRef<OpFoldResult>{createTripCount(b, loop, dims)},
      loop.getOutputs(), /*mapping=*/std::nullopt);
  flat->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  if (std::optional<Worker> worker = getWorker(loop))
    mapTo(rewriter, flat, *worker);

  b.setInsertionPoint(flat.getTerminator());
  SmallVector<Value> arguments(rank);
  Value number = flat.getInductionVar(0);
  std::tie(arguments[rank - 2], arguments[rank - 1]) = locateInBands(
      b, rank == 2 ? number : b.createOrFold<arith::RemUIOp>(number, plane),
      counts[rank - 2], counts[rank - 1], rows);
  for (unsigned dim : llvm::reverse(llvm::seq(rank - 2))) {
    number = b.createOrFold<arith::DivUIOp>(
        number, dim == rank - 3 ? plane : counts[dim + 1]);
    arguments[dim] = b.createOrFold<arith::RemUIOp>(number, counts[dim]);
  }
  for (unsigned dim : dims)
    arguments[dim] = stepAlong(b, loop, dim, arguments[dim]);
  llvm::append_range(arguments, flat.getRegionIterArgs());
  rewriter.eraseOp(flat.getTerminator());
  rewriter.mergeBlocks(loop.getBody(), flat.getBody(), arguments);
  rewriter.replaceOp(loop, flat);
  return flat;
}

// Persistent blocks

llvm::Error rota::checkPersistence(gpu::LaunchOp launch,
                                   Persistence persistence) {
  Location loc = launch.getLoc();
  if (persistence.blocks < 1 || !llvm::isInt<32>(persistence.blocks))
    return refuse(loc,
                  "there cannot be " + Twine(persistence.blocks) + " blocks");
  if (!isOneInteger(launch.getGridSizeY()) ||
      !isOneInteger(launch.getGridSizeZ()))
    return refuse(loc, "the grid has more than one dimension",
                  "apply transform.rota.order_in_groups to its loop");
  auto sharesMemory = [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), isInSharedMemory);
  };
  if (launch.getNumWorkgroupAttributions() != 0 || holds(launch, sharesMemory))
    return refuse(loc, "the launch already uses shared memory",
                  "make it persistent before its tiles get their buffers");
  bool hasClusters = launch.hasClusterSize();
  if (!launch.getBody().hasOneBlock() || holdsMappedLoop(launch) ||
      !launch.getGridSize().x.use_empty() ||
      (hasClusters && (!launch.getBlockIds().x.use_empty() ||
                       !launch.getClusterIds()->x.use_empty() ||
                       !getConstantIntValue(launch.getClusterSizeX()))) ||
      holds(launch, llvm::IsaPred<gpu::BlockIdOp, gpu::GridDimOp,
                                  gpu::GlobalIdOp, gpu::ClusterDimOp>))
    return refuse(loc, "the launch asks for more than its place in the grid",
                  "give one that transform.rota.launch_foralls has made");
  return llvm::Error::success();
}

void rota::makePersistent(RewriterBase &rewriter, gpu::LaunchOp launch,
                          Persistence persistence) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(launch);
  ImplicitLocOpBuilder b(launch.getLoc(), rewriter);
  Value one = arith::ConstantIndexOp::create(b, 1);
  Value cluster = launch.hasClusterSize() ? launch.getClusterSizeX() : one;
  Value blocks = arith::ConstantIndexOp::create(b, persistence.blocks);
  if (persistence.isPerMultiprocessor)
    blocks = b.createOrFold<arith::MulIOp>(
        NumMultiprocessorsOp::create(b, b.getIndexType()), blocks);
  Value total = b.createOrFold<arith::DivUIOp>(launch.getGridSizeX(), cluster);
  Value workers = b.createOrFold<arith::MinSIOp>(
      total, b.createOrFold<arith::MaxSIOp>(
                 b.createOrFold<arith::DivUIOp>(blocks, cluster), one));
  rewriter.modifyOpInPlace(launch, [&] {
    launch.getGridSizeXMutable().assign(
        b.createOrFold<arith::MulIOp>(workers, cluster));
  });

  Block &body = launch.getBody().front();
  auto work =
      llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  b.setInsertionPointToStart(&body);
  Value first = launch.getBlockIds().x;
  if (launch.hasClusterSize())
    first = gpu::ClusterIdOp::create(b, gpu::Dimension::x);
  auto turns = scf::ForOp::create(b, first, total, workers);
  for (Operation *op : work)
    rewriter.moveOpBefore(op, turns.getBody()->getTerminator());
  rewriter.replaceAllUsesExcept(first, turns.getInductionVar(), turns);
  turns.walk([&](gpu::ClusterIdOp id) {
    if (id.getDimension() == gpu::Dimension::x)
      rewriter.replaceOp(id, turns.getInductionVar());
  });
}
